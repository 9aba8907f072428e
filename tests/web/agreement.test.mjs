// WebAssembly against the native command line. docs/javascript.md states the tolerances.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import * as project from './support/project.mjs';

const { assertNear, cuisines, digits, fitNatively, kindling, sample, textsOf, toy, writeScratch } = project;
const api = await project.installPackage();

const sameModel = 1e-4;
const sameFit = 1e-2;

function assertSameScores(actual, expected, column, tolerance) {
  const key = ({ user, item }) => `${user} ${item}`;
  const scores = new Map(actual.map((row) => [key(row), row[column]]));
  assert.ok(expected.length > 0);
  assert.equal(scores.size, expected.length);
  for (const row of expected) assertNear(scores.get(key(row)), row[column], tolerance, key(row));
}

const recommending = {
  column: 'score',
  ask: (model) => model.recommend({ age: '18-29', region: 'Pacific' }, { top: 40 }),
  askNatively: (path) => kindling('recommend', path, { set: ['age=18-29', 'region=Pacific'], top: 40 }).recommendations,
};
const predicting = {
  column: 'rating',
  ask: (model) => model.predict(),
  askNatively: (path) => kindling('predict', path).predictions,
};
const pair = { source: sample('shared-pattern/source.csv'), target: sample('shared-pattern/target.csv') };

const cases = [
  ['coldstart', api.fitColdStart, cuisines, {}, recommending],
  ['coldstart', api.fitColdStart, cuisines, { preset: 'paper', lambda: 0.1, beta: 10, rank: 3 }, recommending],
  ['transfer', api.fitTransfer, pair, {}, predicting],
  ['transfer', api.fitTransfer, toy, { preset: 'paper', factorization: 'mmmf' }, predicting],
  ['factors', api.fitFactors, { ratings: pair.source }, {}, predicting],
];

for (const [kind, fit, paths, options, { column, ask, askNatively }] of cases) {
  test(`${kind} ${JSON.stringify(options)}: the fits agree, and their files cross both ways`, async () => {
    const nativeFile = fitNatively(kind, { ...paths, ...options });
    const native = askNatively(nativeFile);
    const model = await fit({ ...textsOf(paths), ...options });
    const here = await ask(model);

    assertSameScores(await ask(await api.loadModel(readFileSync(nativeFile))), native, column, sameModel);
    assertSameScores(here, askNatively(writeScratch('here.kindling', model.save())), column, sameModel);
    assertSameScores(here, native, column, sameFit);
  });
}

const sizes = [
  [15, 10, 0.7],
  [200, 200, 0.1],
];
const sources = ['pmf', 'mmmf'].flatMap((factorization) =>
  ['kmeans', 'spectral'].map((clustering) => ({ factorization, clustering })),
);
const ratingFits = [
  ...[{}, { method: 'soft' }, { preset: 'paper' }].flatMap((method) =>
    sources.map((source) => ['transfer', api.fitTransfer, { ...method, ...source }]),
  ),
  ...['default', 'paper'].flatMap((preset) =>
    ['pmf', 'mmmf'].map((method) => ['factors', api.fitFactors, { preset, method }]),
  ),
];

for (const size of sizes) {
  test(`every way to fit ${size[0]} x ${size[1]} ratings gives the command line's model, to the bit`, async () => {
    const [source, target] = [1, 2].map((seed) => writeScratch(`${seed}.csv`, project.ratingGrid(...size, seed)));
    for (const [kind, fit, options] of ratingFits) {
      const paths = kind === 'transfer' ? { source, target } : { ratings: target };
      const native = readFileSync(fitNatively(kind, { ...paths, ...options }));
      const here = (await fit({ ...textsOf(paths), ...options })).save();
      assert.ok(native.equals(here), `${kind} ${JSON.stringify(options)}`);
    }
  });
}

test('zero-shot gives the same classes, from the same data or the same file', async () => {
  const nativeFile = fitNatively('zeroshot', { ...digits, unseen: [3, 4, 6] });
  const { features, classes } = digits;
  const expected = kindling('classify', nativeFile, { features, classes }).predictions;
  const loaded = await api.loadModel(readFileSync(nativeFile));
  const fitted = await api.fitZeroShot({ ...textsOf(digits), unseen: [3, 4, 6] });
  assert.deepEqual(Object.values(fitted.report.settings), Object.values(loaded.report.settings));
  for (const model of [fitted, loaded]) {
    const actual = await model.classify(textsOf({ features, classes }));
    assert.equal(actual.length, 1797);
    assert.ok(actual.filter((row, index) => row.class !== expected[index].class).length <= 2);
  }
});

for (const [kind, evaluate, files] of [
  ['coldstart', 'evaluateColdStart', cuisines],
  ['transfer', 'evaluateTransfer', { source: toy.source, target: cuisines.interactions }],
  ['factors', 'evaluateFactors', { ratings: cuisines.interactions }],
  ['zeroshot', 'evaluateZeroShot', digits],
]) {
  test(`${evaluate} has the same methods and figures`, async () => {
    const expected = kindling('evaluate', kind, { ...files, splits: 2 }, '--no-tune');
    const actual = await api[evaluate]({ ...textsOf(files), splits: 2, noTune: true });
    assert.deepEqual(
      actual.comparison.map((row) => row.method),
      expected.comparison.map((row) => row.method),
    );
    for (const [index, row] of expected.comparison.entries()) {
      const value = row[expected.measures[0]];
      assertNear(actual.comparison[index][actual.measures[0]], value, sameFit * value, row.method);
    }
  });
}

test('inspect, profile, matrices and CSV give what the command line gives', async () => {
  const { layout, counts } = kindling('inspect', toy.target);
  const reading = await api.inspect(textsOf(toy).target);
  assert.deepEqual([reading.layout, Object.values(reading.counts)], [layout, Object.values(counts)]);

  const path = fitNatively('coldstart', cuisines);
  const model = await api.loadModel(readFileSync(path));
  assert.equal(
    (await model.profile(['India']))[0].value,
    kindling('profile', path, { liked: 'India' }).attributes[0].value,
  );
  assertNear((await model.matrices()).weights.values[1][2], kindling('matrices', path).weights.values[1][2], sameModel);
  const roughly = (csv) => csv.replace(/(\.\d\d)\d+/g, '$1');
  const { stdout } = project.runKindling('recommend', path, { set: 'age=18-29', format: 'csv' });
  assert.equal(roughly(await model.csv('recommend', { set: { age: '18-29' } })), roughly(stdout));
});
