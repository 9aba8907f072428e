// Takes the archive of `./run package` as a stranger would.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root, workspace } from '../cli/workspace.mjs';

const { folder, run } = workspace('');
run(`mkdir unpacked; tar -xzf '${root}'/dist/kindling-*.tar.gz -C unpacked --strip-components 1`);

const manual = readFileSync(join(root, 'docs/cpp.md'), 'utf8');
const [typed, byName] = [...manual.matchAll(/^```cpp\n(.*?)^```/gms)].map(([, code]) => code);
const typedOutput = /^tea 0\.\d+\njam 0\.\d+\n(5|4\.[5-9]\d*)\n$/;

/** Returns what the program prints. */
function buildAndRun(example, buildFolder, settings) {
  writeFileSync(join(folder, 'example.cpp'), example);
  run(`cmake -S '${root}/tests/package/consumer' -B '${buildFolder}' --fresh -G Ninja \
    -DEXAMPLE="$PWD/example.cpp" -DCMAKE_DISABLE_FIND_PACKAGE_SDL2=ON ${settings}
    cmake --build '${buildFolder}' --parallel "$(getconf _NPROCESSORS_ONLN)"`);
  return run(`'${buildFolder}/consumer'`);
}

test('the archive holds the programs, the desktop entry, the icon and the notices', () => {
  const expected = [
    'bin/kindling',
    'bin/kindling-desktop',
    'share/applications/kindling.desktop',
    'share/icons/hicolor/scalable/apps/kindling.svg',
    'share/doc/kindling/THIRD_PARTY_NOTICES.md',
    'share/doc/kindling/assets/samples/README.md',
  ];
  assert.deepEqual(
    expected.filter((path) => !existsSync(join(folder, 'unpacked', path))),
    [],
  );
});

test('the programs need nothing from the toolchain cache, and no vector instructions of this processor', () => {
  for (const program of ['kindling', 'kindling-desktop']) {
    assert.doesNotMatch(run(`readelf -d unpacked/bin/${program}`), /RUNPATH|RPATH/);
    assert.equal(run(`objdump -d unpacked/bin/${program} | { grep -c '%[yz]mm' || true; }`), '0\n');
  }
});

test('the command line works on its built-in samples with an empty environment', () => {
  const output = run(`kindling() { env -i unpacked/bin/kindling "$@"; }
    kindling samples
    kindling fit coldstart --interactions samples/cuisines/ratings.csv --attributes samples/cuisines/people.csv -o model
    kindling recommend model --set age=30-44 --top 1 --format csv`);
  assert.match(output, /,1,(Italy|United States|Mexico),/);
});

test('only the public headers are installed', () => {
  assert.deepEqual(readdirSync(join(folder, 'unpacked/include')).sort(), ['kindling', 'kindling.hpp']);
  assert.deepEqual(
    readdirSync(join(folder, 'unpacked/include/kindling')).sort(),
    [...readdirSync(join(root, 'engine/include/kindling')), 'third_party'].sort(),
  );
});

test("the manual's C++ examples build through find_package", () => {
  const settings = '-DCMAKE_BUILD_TYPE=Release -DCMAKE_PREFIX_PATH="$PWD/unpacked"';
  assert.match(buildAndRun(typed, join(folder, 'typed'), settings), typedOutput);
  assert.match(buildAndRun(byName, join(folder, 'by-name'), settings), /^R1,Spy novel,(5|4\.[5-9])/m);
});

test("the manual's C++ example builds through FetchContent", () => {
  // Unoptimised and a file at a time, which also shows that each includes what it needs.
  const hints = readFileSync(join(root, 'build/portable/hints'), 'utf8')
    .trim()
    .split(/ (?=-D)/);
  const settings = [`-DKINDLING_CHECKOUT=${root}`, '-DKINDLING_PORTABLE=ON', '-DCMAKE_UNITY_BUILD=OFF', ...hints];
  const quoted = settings.map((setting) => `'${setting}'`).join(' ');
  assert.match(buildAndRun(typed, join(root, 'build/consumer'), quoted), typedOutput);
});
