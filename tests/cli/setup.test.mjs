// The set-up steps of ./run, with stand-ins for the installers and a cache of their own.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { root, workspace } from './workspace.mjs';

/** Runs `./run COMMAND` with `programs` (name: script) first on the PATH. They can append to the file $CALLS. */
function runWith(programs, command) {
  const { folder, attempt } = workspace();
  const calls = join(folder, 'calls');
  mkdirSync(join(folder, 'bin'));
  writeFileSync(calls, '');
  for (const [name, script] of Object.entries(programs))
    writeFileSync(join(folder, 'bin', name), `#!/bin/bash\n${script}\n`, { mode: 0o755 });
  const variables = `PATH="$PWD/bin:$PATH" KINDLING_CACHE="$PWD/cache" CALLS="${calls}" CONDARC=a MAMBARC=b`;
  return { ...attempt(`${variables} "${root}/run" ${command}`), calls: readFileSync(calls, 'utf8') };
}

test("micromamba does not see the caller's configuration, and its failure comes with the reason", () => {
  const micromamba = 'echo "[$CONDARC$MAMBARC]" >>"$CALLS"; [[ $* == *--quiet* ]] || echo "the disk is full"; exit 3';
  const { status, stderr, calls } = runWith({ micromamba }, 'with true');
  assert.deepEqual([status, calls], [1, '[]\n']);
  assert.match(stderr, /micromamba create .* ended with status 3:\nthe disk is full/);
});

test('a step that fails without a word is named', () => {
  const { status, stderr } = runWith({ mkdir: 'exit 7' }, 'with true');
  assert.equal(status, 7);
  assert.match(stderr, /error: mkdir .* ended with status 7/);
});

for (const [command, user, missing] of [
  ['build', 0, 'libsdl2-dev'],
  ['test', 1000, 'libsdl2-dev clang xvfb'],
]) {
  test(`./run ${command} as user ${user} installs the missing packages, and names them`, () => {
    const programs = {
      id: `echo ${user}`,
      'dpkg-query': '[[ ${!#} =~ ^(libsdl2-dev|clang|xvfb)$ ]] || echo installed',
      sudo: 'printf "sudo " >>"$CALLS"; "$@"',
      'apt-get': 'echo "$*" >>"$CALLS"; [ "$1" = update ] || { echo "no room"; exit 100; }',
    };
    const { stderr, calls } = runWith(programs, command);
    const sudo = user === 0 ? '' : 'sudo ';
    assert.equal(calls, `${sudo}update\n${sudo}install -y --no-install-recommends ${missing}\n`);
    assert.match(stderr, new RegExp(`Installing with apt: ${missing}\n.*status 100:\nno room`));
  });
}
