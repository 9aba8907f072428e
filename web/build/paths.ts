import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const root = join(import.meta.dirname, '..', '..');
export const web = join(root, 'web');
export const wasm = join(root, 'build', 'wasm', 'bin');
export const dist = join(root, 'dist');
export const site = join(dist, 'site');

/** The npm package's files, before they are packed. */
export const staging = join(root, 'build', 'npm');

export const legalFiles = ['LICENSE', 'THIRD_PARTY_NOTICES.md'];

export const readText = (...path: string[]) => readFileSync(join(...path), 'utf8');

/** What CMake was configured with. */
export function buildSettings() {
  return JSON.parse(readText(wasm, 'web-settings.json')) as { version: string; filmSample: boolean };
}
