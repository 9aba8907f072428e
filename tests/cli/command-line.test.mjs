import assert from 'node:assert/strict';
import { readFileSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { seeded, writeCsv } from '../bench/generate.mjs';
import { workspace } from './workspace.mjs';

const { folder, attempt, run } = workspace();
const cuisines = '--interactions samples/cuisines/ratings.csv --attributes samples/cuisines/people.csv';
const toy = '--source samples/toy/source.csv --target samples/toy/target.csv';
const digits =
  '--features samples/digits/pixels.csv --labels samples/digits/labels.csv --classes samples/digits/segments.csv';
const bytes = (name) => readFileSync(join(folder, name));
const records = (csv) => {
  const [header, ...rows] = csv
    .trimEnd()
    .split('\n')
    .map((line) => line.split(','));
  return rows.map((row) => Object.fromEntries(header.map((name, column) => [name, row[column]])));
};

run(`kindling samples
  kindling fit coldstart ${cuisines} -o cuisines.kindling
  kindling fit transfer ${toy} --preset paper --user-clusters 2 --item-clusters 2 -o toy.kindling`);

test('a typed-in user gets the same ranking as the same user in a file', () => {
  const typed = records(
    run('kindling recommend cuisines.kindling --set age=18-29 --set region=Pacific --top 5 --format csv'),
  );
  const batch = records(
    run(
      `printf 'id,region,age\\n007,Pacific,18-29\\n' | kindling recommend cuisines.kindling --attributes - --top 5 --format csv`,
    ),
  );
  assert.deepEqual(
    typed.map((row) => row.rank),
    ['1', '2', '3', '4', '5'],
  );
  assert.deepEqual(
    batch,
    typed.map((row) => ({ ...row, user: '007' })),
  );
});

test('the toy target is completed as with pencil and paper', () => {
  const ratings = records(run('kindling predict toy.kindling --format csv')).map((row) => Math.round(row.rating));
  const [fan, poet] = [
    [5, 1, 5, 1],
    [2, 4, 2, 4],
  ];
  assert.deepEqual(ratings, [fan, poet, fan, poet, poet].flat());
});

test('pairs are answered in their order, and an unknown one is marked', () => {
  const answers = records(
    run(
      `printf 'user,item\\nR3,Memoir\\nnobody,Poems\\n' >pairs.csv; kindling predict toy.kindling --pairs pairs.csv --format csv`,
    ),
  );
  assert.deepEqual(
    answers.map((row) => [row.user, row.item, row.fallback]),
    [
      ['R3', 'Memoir', 'false'],
      ['nobody', 'Poems', 'true'],
    ],
  );
});

test('classify answers every row, in order, among the unseen classes', () => {
  run(`kindling fit zeroshot ${digits} --unseen 0 --unseen 1 -o digits.kindling`);
  const answers = records(run('kindling classify digits.kindling --features samples/digits/pixels.csv --format csv'));
  assert.equal(answers.length, 1797);
  assert.deepEqual(
    answers.slice(0, 2).map((row) => [row.row, row.class]),
    [
      ['1', '0'],
      ['2', '1'],
    ],
  );
});

test('a model file does not depend on the thread count', () => {
  const films = 'samples/films/ratings.csv';
  for (const fit of [
    `coldstart ${cuisines}`,
    `transfer --source ${films} --target samples/cuisines/ratings.csv`,
    `factors --ratings ${films}`,
    `zeroshot ${digits}`,
  ]) {
    run(`kindling fit ${fit} --threads 1 -o one; kindling fit ${fit} --threads 3 -o three`);
    assert.ok(bytes('one').equals(bytes('three')), fit);
  }
});

for (const [command, status, message] of [
  ['frobnicate', 2, /'frobnicate' is not understood/],
  ['fit coldstart --attributes samples/cuisines/people.csv -o out', 2, /--interactions is required/],
  ['recommend cuisines.kindling --top 0', 2, /--top is '0', but must be a whole number from 1/],
  ['predict cuisines.kindling', 2, /needs a transfer or factors model, and this is a coldstart model/],
  ['recommend cuisines.kindling --set region=Atlantis', 1, /Atlantis.*Pacific/],
  ['recommend missing.kindling', 1, /missing.kindling: Cannot read this file: No such file/],
  ['recommend samples/toy/source.csv', 1, /not a Kindling model/],
  [`fit transfer ${toy} -o nowhere/out`, 1, /nowhere\/out: Cannot write/],
  ['predict toy.kindling >/dev/full', 1, /No space left/],
]) {
  test(`kindling ${command} ends with status ${status}`, () => {
    const result = attempt(`kindling ${command}`);
    assert.match(result.stderr, message);
    assert.deepEqual([result.status, result.stdout], [status, '']);
  });
}

test('an output that is one of the inputs is refused, under any name', () => {
  const before = bytes('samples/toy/target.csv');
  run('ln -s samples/toy/target.csv alias.csv');
  assert.match(attempt(`kindling fit transfer ${toy} -o alias.csv`).stderr, /would overwrite the input/);
  assert.equal(attempt('kindling predict toy.kindling -o ./toy.kindling').status, 2);
  assert.deepEqual(bytes('samples/toy/target.csv'), before);
});

test('a command that fails while reading or while writing leaves the old output as it was', () => {
  run(`echo old >kept; printf 'user,item,rating\\na,x,4\\nb,x,inf\\n' >bad.csv`);
  assert.match(attempt('kindling fit factors --ratings bad.csv -o kept').stderr, /bad.csv, line 3, column 3: .*inf/);
  assert.match(attempt(`ulimit -f 1; kindling fit coldstart ${cuisines} -o kept`).stderr, /File too large/);
  assert.equal(bytes('kept').toString(), 'old\n');
  assert.deepEqual(
    readdirSync(folder).filter((name) => name.endsWith('.part')),
    [],
  );
});

test('a private output stays private, and its ending chooses the format', () => {
  run('touch filled.csv; chmod 600 filled.csv; kindling predict toy.kindling -o filled.csv');
  assert.equal(statSync(join(folder, 'filled.csv')).mode & 0o777, 0o600);
  assert.equal(records(bytes('filled.csv').toString()).length, 20);
});

test('the samples do not overwrite a file that was edited', () => {
  run('kindling samples mine; echo edited >mine/toy/source.csv');
  assert.equal(attempt('kindling samples mine').status, 1);
  assert.equal(bytes('mine/toy/source.csv').toString(), 'edited\n');
});

test('on pure noise, cold start neither claims a win nor turns popularity round', () => {
  const random = seeded(11);
  const users = Array.from({ length: 200 }, (_, user) => `u${user}`);
  let wins = 0;
  for (let draw = 0; draw < 10; draw++) {
    const likes = users.flatMap((user) =>
      [...Array(30).keys()].filter(() => random.uniform() < 0.2).map((item) => `${user},i${item}`),
    );
    writeCsv(join(folder, 'likes.csv'), 'user,item', likes);
    writeCsv(
      join(folder, 'jobs.csv'),
      'user,job',
      users.map((user) => `${user},job${random.below(4)}`),
    );
    wins += /beats popularity/.test(
      run('kindling fit coldstart --interactions likes.csv --attributes jobs.csv --no-tune -o noise'),
    );
    const ranks = records(run('kindling recommend noise --set job=job0 --top 5 --format csv')).map((row) =>
      Number(row.popularity_rank),
    );
    assert.ok(ranks.reduce((sum, rank) => sum + rank) / 5 < 22, `draw ${draw}: ${ranks}`);
  }
  assert.ok(wins <= 1, `${wins} false wins`);
});

test('a target that is its own source is validated without the held-out ratings', () => {
  const twice = '--source samples/shared-pattern/target.csv --target samples/shared-pattern/target.csv';
  const [, rmse] = run(`kindling fit transfer ${twice} --keep-source -o own; kindling describe own`).match(
    /held-out ratings: ([\d.]+\d)/,
  );
  // A codebook that knew them would give under 0.6, as the true source does.
  assert.ok(rmse > 0.9, rmse);
  assert.match(attempt(`kindling evaluate transfer ${twice}`).stderr, /The source is the target/);
});

test('names that look like roles do not decide a reading silently', () => {
  assert.match(
    run(`printf 'user,Alien,Click\\nann,1,2\\nbob,2,3\\ncy,5,5\\n' | kindling inspect - --as ratings`),
    /6 ratings by 3 users of 2 items/,
  );
  assert.match(
    attempt(`printf 'user,item,votes,stars\\na,x,3,4\\nb,x,5,1\\n' | kindling inspect - --as ratings`).stderr,
    /Both 'votes' and 'stars'/,
  );
});

test('a typed item may be a title, and may hold an equals sign', () => {
  run(`printf 'item,title\\nPoems,E=mc2\\n' >titles.csv; kindling fit transfer ${toy} --titles titles.csv -o titled`);
  assert.equal(records(run('kindling predict titled --rate E=mc2=5 --item E=mc2 --format csv'))[0].rating, '5');
});
