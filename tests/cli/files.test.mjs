// Where the command line's output goes, and what it does when memory runs out.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { lstatSync, readdirSync, readFileSync, watch, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { root, workspace } from './workspace.mjs';

const { folder, attempt, run } = workspace();
const text = (name) => readFileSync(join(folder, name), 'utf8');
const drafts = () => readdirSync(folder).filter((name) => name.endsWith('.part'));
const writeRatings = (name, rows) => writeFileSync(join(folder, name), ['user,item,rating', ...rows, ''].join('\n'));

run('kindling samples; kindling fit factors --ratings samples/toy/source.csv -o toy');
const predictions = run('kindling predict toy --format csv');

test("another writer's draft neither blocks a write nor is removed", () => {
  run('echo theirs >.kindling-$$.part; exec kindling predict toy -o beside.csv');
  assert.equal(text('beside.csv'), predictions);
  assert.deepEqual(drafts().map(text), ['theirs\n']);
  run('rm .kindling-*.part');
});

for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
  test(`${signal} during a write leaves the old file and no draft`, async () => {
    writeRatings(
      'wide.csv',
      Array.from({ length: 8000 }, (_, n) => `u${n},i${n},${1 + (n % 5)}`),
    );
    run('kindling fit factors --ratings wide.csv --no-tune -o wide; echo old >all.csv');
    const watcher = watch(folder, () => drafts().length > 0 && child.kill(signal));
    const child = spawn(join(root, 'build/native/bin/kindling'), ['predict', 'wide', '-o', 'all.csv'], { cwd: folder });
    const ending = await once(child, 'exit');
    watcher.close();
    assert.deepEqual([ending, drafts(), text('all.csv')], [[null, signal], [], 'old\n']);
  });
}

test('an output that names a descriptor is appended to', () => {
  for (const output of ['- >>log', '/dev/stdout >>log', '/dev/stderr 2>>log', '/dev/fd/3 3>>log']) {
    run(`echo earlier >log; kindling predict toy --format csv --quiet -o ${output}`);
    assert.equal(text('log'), `earlier\n${predictions}`, output);
  }
  assert.ok(!readdirSync(folder).includes('-'));
});

test('a model goes through a pipe without its report', () => {
  const piped = 'kindling fit factors --ratings samples/toy/source.csv -o - | kindling predict - --format csv';
  assert.equal(run(piped), predictions);
});

test('an output that is the file on standard input is refused', () => {
  const { status, stderr } = attempt(
    'cp samples/toy/source.csv in.csv; kindling fit factors --ratings - -o in.csv <in.csv',
  );
  assert.match(stderr, /would overwrite the input/);
  assert.deepEqual([status, text('in.csv')], [2, text('samples/toy/source.csv')]);
});

test('a dangling link is written through, and a circle of links is refused', () => {
  run('mkdir links; ln -s second links/first.csv; ln -s ../end links/second; kindling predict toy -o links/first.csv');
  assert.ok(lstatSync(join(folder, 'links/first.csv')).isSymbolicLink());
  assert.equal(text('end'), predictions);
  assert.match(attempt('ln -s circle circle; kindling predict toy -o circle').stderr, /circle: Cannot write/);
});

test("an output's ending chooses its format in any case, or is refused", () => {
  run('kindling predict toy -o OUT.CSV; kindling predict toy -o out.tsv; kindling predict toy -o out.Json');
  assert.equal(text('OUT.CSV'), predictions);
  assert.equal(text('out.tsv'), predictions.replaceAll(',', '\t'));
  assert.equal(JSON.parse(text('out.Json')).predictions.length, predictions.split('\n').length - 2);
  for (const name of ['out.npy', 'out.XLSX', 'out.csv.gz']) {
    assert.match(attempt(`kindling predict toy -o ${name}`).stderr, /does not write \.\w+ files/);
    assert.ok(!readdirSync(folder).includes(name));
  }
});

test('no format sends commands to a terminal', () => {
  for (const format of ['table', 'csv', 'json']) {
    const shown = run(`script -qec "kindling predict toy --user 'a\u009b2J\u202eb' --format ${format}" /dev/null`);
    assert.match(shown, /a 2J b/);
    assert.doesNotMatch(shown, /[\u009b\u202e]/);
  }
});

test('a value in brackets is text', () => {
  for (const value of ['[skip]', '[a b]', '[]', '[[aa]]', '{}', '%%']) {
    writeRatings('marked.csv', ['ann,tea,5', `ann,jam,${value}`, 'bob,tea,2', 'bob,jam,none given']);
    for (const option of [`--missing '${value}'`, `--missing='${value}'`])
      assert.match(
        run(`kindling inspect marked.csv --as ratings ${option} --missing 'none given'`),
        /^2 ratings/m,
        option,
      );
    assert.equal(JSON.parse(run(`kindling predict toy --user '${value}' --format json`)).predictions[0].user, value);
  }
});

test('ratings that cannot be told apart are refused with the cause', () => {
  const cells = Array.from({ length: 40 }, (_, n) => [`u${n % 8},i${n % 5}`, 1 + (n % 3)]);
  for (const [rating, message] of [
    [() => 1, /Every rating is 1, .* at least two different/],
    [(stars) => 1e9 + stars, /close to 1e\+09, .* seven digits/],
    [(stars) => 1e7 + stars, /close to 1e\+07, .* seven digits/],
  ]) {
    writeRatings(
      'flat.csv',
      cells.map(([pair, stars]) => `${pair},${rating(stars)}`),
    );
    for (const command of [
      'fit factors --ratings flat.csv -o flat',
      'evaluate factors --ratings flat.csv',
      'fit transfer --source samples/toy/source.csv --target flat.csv -o flat',
      'fit transfer --source flat.csv --target samples/toy/target.csv -o flat',
    ])
      assert.match(attempt(`kindling ${command}`).stderr, message, command);
  }
});

test('the memory guard goes by the limits of the process', () => {
  for (const limit of ['-v', '-d']) {
    const { stderr } = attempt(`truncate -s 100MB large.csv; ulimit ${limit} 390625; kindling inspect large.csv`);
    assert.match(stderr, /would need about 400 MB of memory, and the limit here is 300 MB/);
  }
});

test('threads that cannot start leave the result as it is', () => {
  const fit = 'kindling fit factors --ratings samples/cuisines/ratings.csv --no-tune --threads 8';
  // Each thread's stack would be larger than all the memory allowed.
  run(`${fit} -o free; ulimit -s 1000000 -v 500000; ${fit} -o bound; cmp free bound`);
});

test('running out of memory is an error in plain words', () => {
  const fit =
    'kindling fit transfer --source samples/films/ratings.csv --target samples/cuisines/ratings.csv --no-tune';
  const failures = [2, 4, 6, 8, 12]
    .map((megabytes) => attempt(`ulimit -d ${megabytes * 1000}; ${fit} -o short`))
    .filter(({ status }) => status !== 0);
  assert.ok(failures.length > 0);
  for (const { status, stderr } of failures) {
    assert.match(stderr, /^error: .*memory/m);
    assert.equal(status, 1);
  }
});
