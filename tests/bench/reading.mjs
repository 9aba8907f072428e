import { statSync } from 'node:fs';
import { generateRatings } from './generate.mjs';
import { memory, table, time } from './tables.mjs';
import { inJavaScript, onCommandLine } from './timing.mjs';

export async function reading() {
  const print = table('Reading and growth', [
    'Generated ratings',
    'inspect',
    'Speed',
    'Peak memory',
    'In JavaScript',
    'fit factors --no-tune',
    'Peak memory',
  ]);
  for (const millions of [1, 10]) {
    const file = generateRatings('ratings.csv', { users: 14000 * millions, items: 9000, ratings: 1e6 * millions });
    const job = { task: 'inspect', inputs: { file } };
    const read = await onCommandLine(job);
    const fit = await onCommandLine({ task: 'fit factors', inputs: { ratings: file }, options: { 'no-tune': true } });
    const speed = `${Math.round(statSync(file).size / 1e6 / read.seconds)} MB/s`;
    print(
      `${millions} million`,
      time(read),
      speed,
      memory(read),
      time(await inJavaScript(job)),
      time(fit),
      memory(fit),
    );
  }
}
