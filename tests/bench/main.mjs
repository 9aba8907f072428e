import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { againstPeers } from './against-peers.mjs';
import { dataSets } from './data-sets.mjs';
import { everyFeature } from './every-feature.mjs';
import { reading } from './reading.mjs';
import { table } from './tables.mjs';
import { root } from './timing.mjs';
import { inWebAssembly, wholeFits } from './whole-fits.mjs';

function page({ folder }) {
  const script = join(root, 'tests/web/page-budgets.mjs');
  const rows = JSON.parse(execFileSync(process.execPath, [script, ...(folder ? [folder] : [])], { cwd: root }));
  const print = table('The page, in Chromium', ['Work', 'Measured', 'Budget']);
  for (const { work, measured, unit, budget } of rows) print(work, `${measured} ${unit}`, `${budget} ${unit}`);
}

const parts = { peers: againstPeers, fits: wholeFits, wasm: inWebAssembly, reading, features: everyFeature, page };
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { compare: { type: 'boolean' }, only: { type: 'string', multiple: true, default: Object.keys(parts) } },
});
const unknown = values.only.find((part) => !(part in parts));
if (unknown) throw new Error(`--only is '${unknown}', but must be one of ${Object.keys(parts).join(', ')}.`);

const folder = positionals[0] && resolve(positionals[0]);
const scratch = mkdtempSync(join(tmpdir(), 'kindling-bench-'));
process.chdir(scratch);
try {
  console.log(
    `${availableParallelism()} cores of ${cpus()[0].model}, on ${folder ? 'the public data sets' : 'generated data in their shapes'}.`,
  );
  const setting = { folder, data: dataSets(folder), peers: values.compare && process.env.KINDLING_PEERS };
  for (const part of values.only) await parts[part](setting);
} finally {
  rmSync(scratch, { recursive: true });
}
