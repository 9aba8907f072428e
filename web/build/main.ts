import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';

import { buildPackage } from './package.ts';
import { dist, site, staging, wasm } from './paths.ts';
import { buildSite } from './site.ts';
import { readTaskList } from './task-types.ts';

if (!existsSync(join(wasm, 'kindling-demo.wasm'))) {
  console.error('The WebAssembly modules are missing. Build them with: ./run make wasm kindling-web');
  process.exit(1);
}
for (const folder of [site, staging, join(dist, 'npm')]) rmSync(folder, { recursive: true, force: true });
const taskList = await readTaskList();
await buildPackage(taskList);
await buildSite(taskList);
console.log('Built dist/site, dist/kindling.html and dist/npm');
