import { execFileSync } from 'node:child_process';
import { cpSync, globSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { bundle } from './bundle.ts';
import { buildSettings, dist, legalFiles, readText, root, staging, wasm, web } from './paths.ts';
import { resultTypes, taskInputs, type TaskList, taskTypes } from './task-types.ts';

async function writeScripts(taskList: TaskList): Promise<void> {
  const modules = {
    'worker-source': `export default ${JSON.stringify(await bundle('package/worker.ts'))}`,
    'task-inputs': taskInputs(taskList),
  };
  for (const [platform, name] of [
    ['browser', 'index.js'],
    ['node', 'node.js'],
  ] as const) {
    const threads = `export * from './package/threads-${platform}.ts'`;
    const script = await bundle(
      'package/index.ts',
      { platform, format: 'esm', minify: false, minifySyntax: true, minifyWhitespace: true },
      { ...modules, threads },
    );
    writeFileSync(join(staging, name), script);
  }
}

function writeTypes(taskList: TaskList): void {
  const types = join(staging, 'types');
  execFileSync('npx', ['tsc', '--project', join(web, 'package', 'tsconfig.types.json'), '--outDir', types], {
    cwd: root,
    stdio: 'inherit',
  });
  writeFileSync(join(types, 'package', 'tasks.d.ts'), taskTypes(taskList));
  writeFileSync(join(types, 'package', 'fields.d.ts'), resultTypes(taskList));
  // tsc leaves the sources' own extension in declarations, which its older releases cannot follow.
  for (const path of globSync(join(types, '**', '*.d.ts')))
    writeFileSync(path, readText(path).replaceAll(".ts';", ".js';"));
}

export async function buildPackage(taskList: TaskList): Promise<void> {
  mkdirSync(staging, { recursive: true });
  await writeScripts(taskList);
  writeTypes(taskList);
  cpSync(join(wasm, 'kindling-engine.wasm'), join(staging, 'kindling.wasm'));
  cpSync(join(root, 'docs', 'javascript.md'), join(staging, 'README.md'));
  for (const name of legalFiles) cpSync(join(root, name), join(staging, name));
  const manifest = JSON.parse(readText(web, 'package', 'manifest.json')) as object;
  writeFileSync(
    join(staging, 'package.json'),
    JSON.stringify({ ...manifest, version: buildSettings().version }, null, 2),
  );

  const packed = join(dist, 'npm');
  mkdirSync(packed, { recursive: true });
  execFileSync('npm', ['pack', '--silent', '--pack-destination', packed], { cwd: staging });
}
