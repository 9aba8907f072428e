import { createHash } from 'node:crypto';
import { cpSync, globSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

import { bundle } from './bundle.ts';
import { buildSettings, dist, legalFiles, readText, root, site, staging, wasm, web } from './paths.ts';
import { taskInputs, type TaskList } from './task-types.ts';

type Files = Map<string, Buffer>;

/** Wanted before anything can be drawn, so the browser should not wait for the script to ask. */
const neededFirst = ['kindling-demo.wasm', 'fonts/regular.ttf', 'fonts/bold.ttf', 'samples/catalog.json'];

const readIcon = () => readText(root, 'assets', 'icon.svg');

function readAssets(): Files {
  const { filmSample } = buildSettings();
  const folder = join(root, 'assets');
  const paths = globSync(['fonts/*', 'samples/**'], { cwd: folder })
    .filter((path) => statSync(join(folder, path)).isFile() && (filmSample || !path.startsWith('samples/films/')))
    .sort();
  const assets: Files = new Map(paths.map((path) => [path, readFileSync(join(folder, path))]));
  return assets.set('kindling-demo.wasm', readFileSync(join(wasm, 'kindling-demo.wasm')));
}

/** Replaces each `<!-- name -->`. */
function fill(template: string, parts: Record<string, string>): string {
  return template.replace(/<!-- (\w+) -->/g, (comment, name: string) => parts[name] ?? comment);
}

function iconLink(): string {
  return `<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(readIcon())}">`;
}

async function demoPage(addresses: Map<string, string>, head: string, body: string): Promise<string> {
  return fill(readText(web, 'host', 'index.html'), {
    head: `${iconLink()}<style>${await bundle('host/page.css')}</style>${head}`,
    mark: readIcon(),
    body: `<script type="application/json" id="assets">${JSON.stringify([...addresses])}</script>${body}`,
  });
}

/** The hash keeps a browser from pairing a new script with an old module from its cache. */
function addressOf(path: string, bytes: Buffer | string): string {
  return `${path}?${createHash('sha256').update(bytes).digest('hex').slice(0, 8)}`;
}

function write(path: string, contents: Buffer | string): void {
  mkdirSync(dirname(join(site, path)), { recursive: true });
  writeFileSync(join(site, path), contents);
}

async function writeDemo(assets: Files, script: string): Promise<void> {
  const addresses = new Map([...assets].map(([path, bytes]) => [path, addressOf(path, bytes)]));
  const preloads = neededFirst.map(
    (path) => `<link rel="preload" as="fetch" crossorigin href="${addresses.get(path)}">`,
  );
  const tag = `<script src="${addressOf('kindling-demo.js', script)}"></script>`;
  for (const [path, bytes] of assets) write(path, bytes);
  write('kindling-demo.js', script);
  write('index.html', await demoPage(addresses, preloads.join(''), tag));
}

async function writeSingleFile(assets: Files, script: string): Promise<void> {
  const addresses = new Map([...assets].map(([path, bytes]) => [path, `data:;base64,${bytes.toString('base64')}`]));
  const notices = [...legalFiles, 'assets/fonts/LICENSE.txt', 'assets/samples/README.md']
    .map((name) => readText(root, name))
    .join('\n\n')
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;');
  const body = `<pre id="notices" hidden>\n${notices}</pre><script>${script}</script>`;
  writeFileSync(join(dist, 'kindling.html'), await demoPage(addresses, '', body));
}

async function writeLesson(): Promise<void> {
  const page = fill(readText(web, 'lesson', 'index.html'), {
    head: `${iconLink()}<style>${await bundle('lesson/lesson.css', { external: ['*.ttf'] })}</style>`,
    mark: readIcon(),
  });
  write('lesson/index.html', page);
  const paths = { alias: { 'kindling-wasm': '../kindling-wasm/index.js' }, external: ['../kindling-wasm/index.js'] };
  write('lesson/lesson.js', await bundle('lesson/main.ts', { format: 'esm', minify: false, ...paths }));
}

/** The lesson uses the package, which must be built first. */
export async function buildSite(taskList: TaskList): Promise<void> {
  const assets = readAssets();
  const modules = { 'task-inputs': taskInputs(taskList) };
  const script = await bundle('host/main.ts', {}, modules);
  await writeDemo(assets, script);
  await writeSingleFile(assets, script);
  await writeLesson();
  write('kindling-embed.js', await bundle('embed/main.ts', {}, modules));
  for (const name of ['index.js', 'kindling.wasm']) cpSync(join(staging, name), join(site, 'kindling-wasm', name));
  for (const name of legalFiles) cpSync(join(root, name), join(site, name));
}
