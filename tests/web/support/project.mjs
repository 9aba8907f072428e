import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { globSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

export const root = join(import.meta.dirname, '..', '..', '..');
export const site = join(root, 'dist', 'site');
export const sample = (path) => join(root, 'assets', 'samples', path);
export const readSample = (path) => readFileSync(sample(path), 'utf8');

export const cuisines = { interactions: sample('cuisines/ratings.csv'), attributes: sample('cuisines/people.csv') };
export const toy = { source: sample('toy/source.csv'), target: sample('toy/target.csv') };
export const digits = {
  features: sample('digits/pixels.csv'),
  labels: sample('digits/labels.csv'),
  classes: sample('digits/segments.csv'),
};

export const textsOf = (paths) =>
  Object.fromEntries(Object.entries(paths).map(([role, path]) => [role, readFileSync(path, 'utf8')]));

/** A folder outside the checkout, which is removed when the process ends. */
export const scratch = mkdtempSync(join(tmpdir(), 'kindling-web-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

export function writeScratch(name, contents) {
  writeFileSync(join(scratch, name), contents);
  return join(scratch, name);
}

/** Runs the native command line. An object among the arguments stands for options. */
export function runKindling(...parts) {
  const flags = (options) =>
    Object.entries(options).flatMap(([name, value]) => [value].flat().map((entry) => `--${name}=${entry}`));
  const args = parts.flatMap((part) => (typeof part === 'string' ? part : flags(part)));
  return spawnSync(join(root, 'build/native/bin/kindling'), args, { cwd: scratch, encoding: 'utf8', maxBuffer: 1e9 });
}

export function kindling(...parts) {
  const { status, stdout, stderr } = runKindling(...parts, '--format=json');
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout);
}

let models = 0;

/** Returns the model file's path. */
export function fitNatively(kind, options) {
  const path = join(scratch, `${kind}-${models++}.kindling`);
  kindling('fit', kind, options, '-o', path);
  return path;
}

/** Installs the packed tarball into `scratch`, as a user would, and imports it from there. */
export function installPackage() {
  writeScratch('package.json', '{ "type": "module", "private": true }');
  const tarballs = globSync(join(root, 'dist/npm/*.tgz'));
  assert.equal(tarballs.length, 1, 'Run `npm run build` first.');
  execFileSync('npm', ['install', '--silent', '--offline', '--no-audit', tarballs[0]], { cwd: scratch });
  return import(pathToFileURL(writeScratch('entry.js', "export * from 'kindling-wasm';")));
}

export function assertNear(actual, expected, tolerance, what = 'a value') {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${what} is ${actual}, not within ${tolerance} of ${expected}`);
}

export function codeBlocks(page, language) {
  const text = readFileSync(join(root, 'docs', page), 'utf8');
  return [...text.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms'))].map(([, code]) => code);
}

/** A CSV grid of ratings from 1 to 5, with two kinds of user and of item and about `density` of its cells known. */
export function ratingGrid(users, items, density, seed = 1) {
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const rating = (user, item) => Math.round(((user + item) % 2 ? 1 : 3) + 2 * random());
  const row = (first, cell) => [first, ...Array.from({ length: items }, (_, item) => cell(item))].join(',');
  const rows = Array.from({ length: users }, (_, user) =>
    row(`u${user}`, (item) => (random() < density || item === user % items ? rating(user, item) : '')),
  );
  return [row('user', (item) => `i${item}`), ...rows, ''].join('\n');
}

/** The options with which the demo opens a sample. */
export function sampleOptions(name) {
  return Object.values(JSON.parse(readSample('catalog.json')))
    .flat()
    .find((entry) => entry.name === name).options;
}
