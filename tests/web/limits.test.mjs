// The limits that docs/data-formats.md and docs/javascript.md state. Natively the same checks have higher numbers.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { installPackage } from './support/project.mjs';

const { fitFactors, inspect } = await installPackage();
const list = (count, line) => `user,item,rating\n${Array.from({ length: count }, (_, n) => line(n)).join('\n')}\n`;
const read = (file) => inspect(file, { as: 'ratings', separator: 'comma' });

for (const [limit, file] of Object.entries({
  '400,000,000 bytes': () => new Uint8Array(400e6 + 1).fill(97),
  '25,000,000 (rows|values)': () => `user,item,rating\n${'a,b,1\n'.repeat(25e6 + 1)}`,
  '2,000,000 distinct ids': () => list(2e6 + 1, (n) => `u${n},i,${1 + (n % 5)}`),
  '200,000 columns': () => `a${','.repeat(200e3)}\n`,
  '100,000 bytes in one cell': () => list(1, () => `ann,${'a'.repeat(100e3 + 1)},5`),
})) {
  test(`more than ${limit} are refused`, async () => {
    await assert.rejects(read(file()), { kind: 'data', message: new RegExp(`more than ${limit}, which is the limit`) });
  });
}

test('a whole matrix that JavaScript could not hold is refused, and its parts are given', async () => {
  const model = await fitFactors({ ratings: list(3000, (n) => `u${n},i${n},${1 + (n % 5)}`), noTune: true });
  await assert.rejects(model.predict(), {
    kind: 'data',
    message: /9,000,000 rows.* 150 MB.*streams: kindling predict/,
  });
  await assert.rejects(model.csv('predict', { explain: true }), { message: /9,000,000 rows.* 500 MB/ });
  assert.equal((await model.predict({ user: 'u7' })).length, 3000);
});

test('a job that would need over 1.5 GB is refused', async () => {
  const model = await fitFactors({ ratings: list(25e3, (n) => `u${n},i${n},${1 + (n % 5)}`), noTune: true });
  await assert.rejects(model.recommendAll({ top: 25e3 }), {
    message: /2\.5 GB of memory, and the limit here is 1\.5 GB/,
  });
});
