// The packed npm package in Node.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';

import * as project from './support/project.mjs';

const { assertNear, cuisines, ratingGrid, root, scratch, textsOf, toy, writeScratch } = project;
const { fitColdStart, fitFactors, fitTransfer, inspect, loadModel, KindlingError, ...rest } =
  await project.installPackage();

const source = textsOf(toy).source;
const asPublished = { source, preset: 'paper', userClusters: 2, itemClusters: 2 };
const runNode = (name, script, flags = []) =>
  execFileSync(process.execPath, [...flags, writeScratch(name, script)], { cwd: scratch, encoding: 'utf8' });

test('the package is at most 900 KB gzipped', () => {
  const gzipped = (name) => gzipSync(readFileSync(join(project.site, 'kindling-wasm', name))).length;
  const size = gzipped('index.js') + gzipped('kindling.wasm');
  assert.ok(size <= 900e3, `${size} bytes`);
});

test('every task of the engine has a function or a method', async () => {
  const { readTaskList } = await import('../../web/build/task-types.ts');
  const model = await fitTransfer({ ...textsOf(toy), ...asPublished });
  const exported = Object.keys({ fitColdStart, fitFactors, fitTransfer, inspect, ...rest }).map((name) =>
    name.toLowerCase(),
  );
  for (const { name, readsModel } of (await readTaskList()).tasks) {
    const member = name === 'describe' ? 'report' : name;
    assert.ok(readsModel ? member in model : exported.includes(name.replace(' ', '')), name);
  }
});

test('text, bytes, a File, records, rows and matrices give the same model', async () => {
  const text = textsOf(toy).target;
  const [[, ...columns], ...lines] = text
    .trim()
    .split('\n')
    .map((line) => line.split(','));
  const rows = lines.map(([user]) => user);
  const values = lines.map(([, ...cells]) => cells.map((cell) => (cell ? Number(cell) : null)));
  const triples = values.flatMap((row, u) =>
    row.flatMap((rating, i) => (rating ? [[rows[u], columns[i], rating]] : [])),
  );
  const padded = new TextEncoder().encode(`junk${text}`);
  const forms = {
    text,
    view: padded.subarray(4),
    buffer: padded.slice(4).buffer,
    file: new File([text], 'target.csv'),
    records: triples.map(([user, item, rating]) => ({ rating, item, user })),
    triples,
    labelled: { rows, columns, values },
  };
  for (const [form, target] of Object.entries(forms)) {
    const { rating, known } = await (await fitTransfer({ ...asPublished, target })).predict('R3', 'Thriller');
    assertNear(rating, 5, 0.5, form);
    assert.equal(known, false);
  }
  for (const target of [values, values.map((row) => Float64Array.from(row, (value) => value ?? NaN))]) {
    assertNear((await (await fitTransfer({ ...asPublished, target })).predict(2, 0)).rating, 5, 0.5);
  }
});

test('a matrix of three columns is a grid whose ids are its indices, empty rows included', async () => {
  const filled = await fitTransfer({
    source,
    target: [
      [5, null, 3],
      [null, 4, 1],
      [null, null, null],
    ],
  });
  const predictions = await filled.predict();
  const known = predictions.filter((cell) => cell.known).map(({ user, item, rating }) => [user, item, rating]);
  assert.deepEqual(known, [
    ['0', '0', 5],
    ['0', '2', 3],
    ['1', '1', 4],
    ['1', '2', 1],
  ]);
  assert.ok(Number.isFinite((await filled.predict(2, 1)).rating));
  assert.equal((await filled.predict('nobody', 1)).fallback, true);
});

test('a zero in a matrix is a rating, unless the caller says otherwise', async () => {
  const ratings = [
    [0, 3, 5],
    [4, 0, 2],
  ];
  const corner = async (options) => (await fitFactors({ ratings, ...options })).predict(0, 0);
  const { rating, known } = await corner({});
  assert.deepEqual([rating, known], [0, true]);
  for (const options of [{ zeros: 'missing' }, { ratingZeros: 'missing' }, { scale: '1..5' }])
    assert.equal((await corner(options)).known, false);
});

test("a visitor with no ratings gets one fallback list, and nobody else's", async () => {
  const ratings = ratingGrid(12, 6, 0.5).replace('u0', 'new');
  for (const model of [await fitFactors({ ratings }), await fitTransfer({ source, target: ratings })]) {
    const stranger = (await model.recommend('nobody')).map((row) => ({ ...row, user: 'new' }));
    assert.ok(stranger.length === 6 && stranger.every(({ fallback }) => fallback));
    for (const who of [{}, null, undefined, { i1: null }]) assert.deepEqual(await model.recommend(who), stranger);
    assert.deepEqual(await model.recommend({}, { rate: undefined, user: undefined }), stranger);
    assert.equal((await model.predict({ rate: {} })).length, 6);
    await assert.rejects(model.predict(undefined, 'i1'), TypeError);
    const own = await model.recommend('u3');
    assert.deepEqual(await model.recommend({}, { user: 'u3' }), own);
    assert.deepEqual(
      (await model.recommendAll()).filter(({ user }) => user === 'u3'),
      own,
    );
  }
});

test('progress ends at 1', async () => {
  const model = await fitFactors({ ratings: source });
  for (const job of [
    (control) => fitTransfer({ ...textsOf(toy), ...control }),
    (control) => fitColdStart({ ...textsOf(cuisines), noTune: true, ...control }),
    (control) => inspect(source, control),
    (control) => model.predict(control),
    (control) => loadModel(model.save(), control),
  ]) {
    const fractions = [];
    await job({ onProgress: ({ fraction }) => fractions.push(fraction) });
    assert.equal(fractions.at(-1), 1, String(job));
  }
});

test('awkward ids and attribute names come back as they were given', async () => {
  const items = ['007', '7', 'a,"b";c', 'Ψάρι', '=1+1', 'snake_case'];
  const users = Array.from({ length: 30 }, (_, user) => `u${user}`);
  const model = await fitColdStart({
    interactions: users.flatMap((user, u) => items.filter((_, i) => (u + i) % 2).map((item) => ({ user, item }))),
    attributes: users.map((user, u) => ({ user, homeTown_name: u % 2 ? 'odd' : 'even', genres: ['a', `g${u % 3}`] })),
    encoding: 'latin1', // It is for bytes, and must leave text alone.
    noTune: true,
  });
  const list = await model.recommend({ homeTown_name: 'odd', genres: ['a', 'g1'] });
  assert.deepEqual(list.map(({ item }) => item).sort(), items.toSorted());
  assert.deepEqual(
    list.slice(0, 3).map(({ item }) => items.indexOf(item) % 2),
    [0, 0, 0],
  );
});

test('results are in camelCase, and settings fit the same model again', async () => {
  const model = await fitColdStart(textsOf(cuisines));
  const list = await model.recommend({ age: '18-29' }, { explain: true });
  assert.equal(typeof list[0].popularityRank, 'number');
  assert.ok(model.report.tuned.length > 0 && model.report.tuned.every((name) => name in model.report.settings));
  const again = await fitColdStart({ ...textsOf(cuisines), ...model.report.settings });
  assert.deepEqual(again.report.tuned, []);
  assertNear((await again.recommend({ age: '18-29' }))[0].score, list[0].score, 1e-3);
});

test("errors have the command line's message and position, with options in camelCase", async () => {
  const text = 'user,item,rating\nann,Thai,5\nbo,Thai,4\nbo,Greek,superb\n';
  writeScratch('bad.csv', text);
  const { stderr } = project.runKindling('fit', 'factors', { ratings: 'bad.csv' }, '-o', 'unused.kindling');
  const error = await fitFactors({ ratings: new File([text], 'bad.csv') }).catch((thrown) => thrown);
  assert.ok(error instanceof KindlingError && error instanceof Error);
  assert.deepEqual([error.kind, error.file, error.line, error.column], ['data', 'bad.csv', 4, 3]);
  assert.equal(stderr.trim().replace(/^.*?error: /, ''), error.message.replace('ratingMissing:', '--rating-missing'));
  assert.match(error.message, /ratingMissing: 'superb'/);

  await assert.rejects(fitFactors({ ratings: source, sead: 1 }), {
    kind: 'usage',
    message: /no option sead\. .* intervalWidth, /,
  });
  await assert.rejects(fitFactors({ ratings: source, seed: NaN }), { kind: 'usage', message: /^seed is 'NaN'/ });
  await assert.rejects(fitFactors({ ratings: 5 }), TypeError);
  await assert.rejects(fitFactors({ ratings: [[1, 2], [3]] }), /ratings\[1\]/);
  await assert.rejects(loadModel(new File([text], 'bad.csv')), { kind: 'data', message: /bad\.csv/ });
});

test('encodings are read, and refused, as on the command line', async () => {
  const text = `item,title\n1,Plain\n2,Amélie\n${Array.from({ length: 3000 }, (_, item) => `x${item},Café ${item}\n`).join('')}`;
  const utf16 = Buffer.from(`\ufeff${text}`, 'utf16le');
  const files = [
    ['latin1', Buffer.from(text, 'latin1')],
    ['utf-16', utf16],
    ['utf-16', Buffer.from(utf16).swap16()],
    ['windows-1251', Buffer.from(text, 'latin1')],
  ];
  for (const [encoding, bytes] of files) {
    const expected = project.kindling('inspect', writeScratch('titles.csv', bytes), { encoding, as: 'titles' });
    const { preview, summary } = await inspect(bytes, { encoding, as: 'titles' });
    assert.deepEqual([preview, summary], [expected.preview, expected.summary]);
  }
  await assert.rejects(inspect(files[0][1]), { line: 3, message: /0xE9 .* encoding: 'windows-1252'/ });
  await assert.rejects(inspect(Buffer.from(text).subarray(0, 24)), { line: 3, message: /0xC3/ });
  await assert.rejects(inspect(utf16, { encoding: 'klingon' }), /no known encoding/);
});

test("a preview keeps the user's own column names", async () => {
  const { preview } = await inspect('user,home_town,__proto__\na,Oslo,x\nb,Lima,y\n', { as: 'attributes' });
  assert.deepEqual(Object.entries(preview[1]), [
    ['user', 'b'],
    ['home_town', 'Lima'],
    ['__proto__', 'y'],
  ]);
});

test('an aborted job stops, and the jobs beside it finish', async () => {
  const controller = new AbortController();
  const large = ratingGrid(1500, 300, 0.3);
  const stages = [];
  const onProgress = (progress) => {
    stages.push(progress);
    controller.abort();
  };
  const aborted = fitTransfer({ source: large, target: large, signal: controller.signal, onProgress });
  const others = Array.from({ length: 8 }, (_, seed) => fitTransfer({ ...textsOf(toy), ...asPublished, seed }));
  await assert.rejects(aborted, { name: 'AbortError' });
  const models = await Promise.all(others);
  assert.deepEqual(
    models.map(({ report }) => report.settings.seed),
    [0, 1, 2, 3, 4, 5, 6, 7],
  );
  assert.equal(stages.length, 1);
  assert.ok(stages[0].stage.length > 0 && stages[0].fraction < 1);
  await assert.rejects(models[0].predict({ signal: controller.signal }), { name: 'AbortError' });
});

test('questions to several models at once each reach their own model', async () => {
  const ratings = [1, 2, 3, 4, 5];
  const models = await Promise.all(
    ratings.map((rating) =>
      fitTransfer({
        ...asPublished,
        target: [
          [rating, 1],
          [5, null],
        ],
      }),
    ),
  );
  const answers = await Promise.all([...models, ...models].map((model) => model.predict(0, 0)));
  assert.deepEqual(
    answers.map(({ rating }) => rating),
    [...ratings, ...ratings],
  );
});

test('a thousand fits do not grow memory, and Node exits by itself', () => {
  // A fit handles 170 KB, so keeping its input alone would add over 100 MB between the two readings.
  const script = `
    import { fitColdStart } from 'kindling-wasm';
    const data = ${JSON.stringify(textsOf(cuisines))};
    const sizes = [];
    for (let seed = 0; seed < 1000; seed++) {
      await (await fitColdStart({ ...data, noTune: true, seed })).recommend({ age: '18-29' });
      sizes.push(process.memoryUsage.rss());
    }
    console.log(Math.min(...sizes.slice(800)) - Math.min(...sizes.slice(200, 400)));`;
  const growth = Number(runNode('thousand.js', script, ['--max-semi-space-size=1']));
  assert.ok(growth < 10e6, `${growth} bytes`);
});

test('the types accept right calls and reject wrong ones', () => {
  const script = `
    import { evaluateTransfer, fitColdStart, fitTransfer, KindlingError, type Model } from 'kindling-wasm';
    import type { Classification, FitReport, GuessedAttribute, Matrices, Matrix, Prediction, Share } from 'kindling-wasm';
    const model: Model = await fitColdStart({ interactions: '', attributes: [{ id: 1 }], minRating: 4, noTune: true });
    export const score: number | undefined = (await model.recommend({ age: 24 }, { top: 5 }))[0]?.score;
    const filled = await fitTransfer({ source: new Uint8Array(), target: [[5, null]], targetLayout: 'grid' });
    export const rating: number = (await filled.predict(0, 1)).rating;
    export const line = (error: unknown) => error instanceof KindlingError && error.line;
    export const report: FitReport = filled.report;
    export const highest: number = filled.report.sourceScale.high;
    export const reasons: Share[] | undefined = (await model.recommend())[0]?.reasons;
    export const logit: number | undefined = (await model.recommend())[0]?.logit;
    export const weights: Matrix | undefined = (await model.matrices()).weights;
    export const rows = (a: Prediction, b: Classification, c: GuessedAttribute, d: Matrices): string[] =>
      [a.user, b.class, c.attribute, ...(d.codebook?.rows ?? [])];
    const { verdict, curves } = await evaluateTransfer({ source: '', target: '' });
    export const few = verdict?.outcome === 'too_few';
    // @ts-expect-error: no such outcome
    export const won = verdict?.outcome === 'won';
    // @ts-expect-error: a point may have no interval
    export const low: number | undefined = curves?.[0]?.low;
    // @ts-expect-error: no such field
    export const width = filled.report.scale.width;
    // @ts-expect-error: no such option
    await fitColdStart({ interactions: '', minRatting: 4 });
    // @ts-expect-error: no such choice
    await fitTransfer({ source: '', target: '', clustering: 'magic' });
    // @ts-expect-error: no target
    await fitTransfer({ source: '' });
    // @ts-expect-error: not a number
    await model.recommend({}, { top: 'five' });`;
  const flags = [
    '--strict',
    '--noEmit',
    '--module',
    'nodenext',
    '--target',
    'es2022',
    writeScratch('typed.ts', script),
  ];
  const { status, stdout } = spawnSync(join(root, 'node_modules/.bin/tsc'), flags, { cwd: scratch, encoding: 'utf8' });
  assert.equal(status, 0, stdout);
});

test('the examples of docs/javascript.md run', () => {
  symlinkSync(project.sample(''), join(scratch, 'samples'));
  const output = runNode('examples.js', project.codeBlocks('javascript.md', 'js').join('\n'));
  assert.match(output, /^Italy 0\.\d+$/m);
  assert.match(output, /user: 'cy',\s+item: 'Thriller',\s+rating: (2|1\.9|2\.0)/);
  assert.match(output, /superb.* 4 3$/m);
  assert.doesNotMatch(output, /undefined/);
});
