import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { after } from 'node:test';

export const root = resolve(import.meta.dirname, '../..');

/** An empty folder with a space in its name, where commands run with `programs` first on the PATH. */
export function workspace(programs = join(root, 'build/native/bin')) {
  const folder = mkdtempSync(join(tmpdir(), 'kindling test '));
  after(() => rmSync(folder, { recursive: true }));
  const env = { ...process.env, PATH: `${programs}:${process.env.PATH}` };
  const attempt = (script) =>
    spawnSync('bash', ['-euo', 'pipefail', '-c', script], { cwd: folder, env, encoding: 'utf8', maxBuffer: 2 ** 30 });
  const run = (script) => {
    const result = attempt(script);
    assert.equal(result.status, 0, `${script}\n${result.stdout.slice(-2000)}\n${result.stderr}`);
    return result.stdout;
  };
  return { folder, attempt, run };
}
