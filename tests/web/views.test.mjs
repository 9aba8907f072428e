// Each view's main path, by real clicks, keys and uploads, against the command line's numbers.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import { launch, openPage } from './support/browser.mjs';
import { assertShown, Demo, openDemo } from './support/demo.mjs';
import * as project from './support/project.mjs';
import { serveSite } from './support/server.mjs';

const { cuisines, digits, fitNatively, kindling, ratingGrid, toy, writeScratch } = project;
const browser = await launch();
after(() => browser.close());
const site = await serveSite();

async function assertRecommends(demo, model, set) {
  const shown = await demo.table('recommendations');
  const expected = kindling('recommend', model, { set }).recommendations;
  assert.deepEqual(
    shown.map((row) => row.Item),
    expected.map(({ item, title }) => title || item),
  );
  for (const [index, { score, rank, popularity_rank }] of expected.entries()) {
    assertShown(shown[index].Probability, score, 1e-3);
    assert.equal(Number(shown[index].Move), popularity_rank - rank);
  }
}

/** The fit's options that the address holds. */
const settingsOf = (demo) =>
  Object.fromEntries([...demo.query()].filter(([name]) => /^(lambda|beta|rank|corruption|seed)$/.test(name)));

test("New user: a link may name a genre that only one of the sample's viewers has", async (t) => {
  const demo = await openDemo(t, browser, `${site}?dataset=films&set.favourite_genres=Western`);
  assert.equal((await demo.table('recommendations')).length, 10);
  assert.equal(demo.query().get('set.favourite_genres'), 'Western');
});

test('New user: the list follows the form and the settings, and the link brings it back', async (t) => {
  const demo = await openDemo(t, browser, site, { permissions: ['clipboard-read', 'clipboard-write'] });
  assert.equal((await demo.table('recommendations')).length, 10);

  await demo.click('clear');
  await demo.choose('set.age', '> 60');
  await demo.choose('set.region', 'Pacific');
  const profile = ['age=> 60', 'region=Pacific'];
  await assertRecommends(
    demo,
    fitNatively('coldstart', { ...cuisines, ...project.sampleOptions('cuisines') }),
    profile,
  );

  await demo.click('item.China');
  assert.match(await demo.text(), /Why China\?.*Region: Pacific/s);

  await demo.click('setting.beta', 0.1);
  assert.ok('beta' in settingsOf(demo));
  const refitted = fitNatively('coldstart', { ...cuisines, ...project.sampleOptions('cuisines'), ...settingsOf(demo) });
  await assertRecommends(demo, refitted, profile);

  await demo.click('copy-link');
  const link = await demo.page.evaluate(() => navigator.clipboard.readText());
  await assertRecommends(await openDemo(t, browser, link), refitted, profile);

  const pinned = await demo.table('recommendations');
  await demo.click('pin');
  await demo.choose('set.age', '18-29');
  const [first] = await demo.table('recommendations');
  assert.equal(first.Pinned, pinned.find((row) => row.Item === first.Item).Probability);
});

test('Transfer: a source that hurts is left out in plain sight, and can be put back', async (t) => {
  const files = 'source=samples/mismatch/source.csv&target=samples/mismatch/target.csv';
  const demo = await openDemo(t, browser, `${site}?view=transfer&${files}`);
  await demo.shows('The source was left out');
  await demo.click('use-source');
  assert.doesNotMatch(await demo.text(), /The source was left out/);
});

test('Transfer: two files the wrong way round can be swapped, and the result saved as a grid', async (t) => {
  const demo = await openDemo(t, browser, `${site}?view=data`);
  await demo.chooseFile(toy.target);
  await demo.chooseFile(toy.source);
  await demo.click('import.swap');
  await demo.click('import.use');
  const saved = (await demo.download('export.grid')).toString();
  const [[, ...items], ...rows] = saved
    .trimEnd()
    .split('\n')
    .map((line) => line.split(','));
  assert.ok(saved.startsWith('\uFEFFuser,'));
  for (const { user, item, rating } of kindling('predict', fitNatively('transfer', toy)).predictions) {
    project.assertNear(Number(rows.find(([name]) => name === user)[1 + items.indexOf(item)]), rating, 0.01);
  }
});

test('Transfer: an edited cell reaches the worker, and the toy is too small for a verdict', async (t) => {
  const demo = await openDemo(t, browser, `${site}?view=transfer&dataset=toy&step=5`);
  const threes = async () => (await demo.table('target')).flatMap(Object.values).filter((cell) => cell === '3').length;
  assert.equal(await threes(), 0);
  await demo.click('target.cells', 0.1);
  await demo.click('rate.3');
  assert.equal(await threes(), 1);
  assert.match(await demo.text(), /Too few ratings to tell/);
});

test("a message from the worker names an option by its control's label", async (t) => {
  const demo = await openDemo(t, browser, `${site}?view=coldstart&seed=-1`);
  assert.match(await demo.text(), /“Random seed” is '-1'/);
});

test('a file in the address that cannot be fetched is reported, and stays reported', async (t) => {
  const { page } = await openPage(browser, `${site}?view=transfer&source=missing.csv&target=samples/toy/target.csv`);
  t.after(() => page.context().close());
  await page.locator('#mirror *').first().waitFor({ state: 'attached' });
  await page.locator('#failure', { hasText: 'missing.csv' }).waitFor();
  await new Demo(page).drawn();
  assert.equal(await page.locator('#splash').getAttribute('data-state'), 'failed');
});

test('Transfer: the steps lead to the completed matrix', async (t) => {
  const demo = await openDemo(t, browser, `${site}?view=transfer&dataset=toy&step=1`);
  for (let step = 1; step < 6; step++) await demo.click('next');
  assert.equal(demo.query().get('step'), '6');
  await demo.click('setting.factorization.mmmf');

  const model = fitNatively('transfer', { ...toy, ...project.sampleOptions('toy'), factorization: 'mmmf' });
  const completed = await demo.table('completed');
  for (const { user, item, rating } of kindling('predict', model).predictions) {
    assertShown(completed.find((row) => row[''] === user)[item], rating, 0.01);
  }
  await demo.choose('user', 'R5');
  const expected = kindling('recommend', model, { user: 'R5' }).recommendations;
  assert.deepEqual(
    (await demo.table('top-items')).map((row) => row.Item),
    expected.map(({ item }) => item),
  );
});

test('Zero-shot: hiding another digit gives its accuracy', async (t) => {
  const { settings } = kindling('describe', fitNatively('zeroshot', { ...digits, unseen: [3, 4] }));
  const demo = await openDemo(t, browser, `${site}?view=zeroshot&unseen=3&unseen=4&${new URLSearchParams(settings)}`);
  await demo.click('unseen.7');
  const options = { ...digits, ...settings, unseen: [3, 4, 7] };
  const { accuracy } = kindling('fit', 'zeroshot', options, '-o', 'digits.kindling');
  assertShown(await demo.node('accuracy').textContent(), accuracy / 100, 0.005);
});

test('Compare: the chart and its export hold the evaluation', async (t) => {
  const settings = { lambda: 0.01, beta: 100, rank: 2, corruption: 0.1 };
  const demo = await openDemo(t, browser, `${site}?dataset=cuisines&${new URLSearchParams(settings)}`);
  await demo.click('view.compare');
  const { comparison, measures } = kindling(
    'evaluate',
    'coldstart',
    { ...cuisines, ...settings, splits: 5 },
    '--no-curves',
  );
  const popularity = comparison.find(({ method }) => /^popularity$/i.test(method));
  const shown = await demo.table('comparison');
  assertShown(Object.values(shown.find((row) => /^popularity$/i.test(row.Method)))[1], popularity[measures[0]], 0.01);
  const exported = String(await demo.download('export.evaluation'));
  assert.equal(exported.trim().split('\n').length, comparison.length + 1);
});

test('Your data: two uploads are predicted, exported and saved, and stay out of the address', async (t) => {
  const paths = {
    source: writeScratch('cinema.csv', ratingGrid(40, 12, 0.8)),
    target: writeScratch('shop.csv', ratingGrid(14, 8, 0.5, 2).replaceAll(',', ';')),
  };
  const demo = await openDemo(t, browser, `${site}?view=data`);
  await demo.importFiles('transfer', paths);
  await demo.choose('user', 'u3');
  const model = fitNatively('transfer', paths);
  const expected = kindling('recommend', model, { user: 'u3', top: 5 }).recommendations;
  const shown = await demo.table('top-items');
  assert.equal(shown.length, expected.length);
  for (const { item, score } of expected)
    assertShown(shown.find((row) => row.Item === item)['Predicted rating'], score, 0.01);
  assert.equal(demo.query().toString(), 'view=transfer');

  await demo.click('view.data');
  const [header, ...lines] = String(await demo.download('export.transfer.completed'))
    .trim()
    .split('\n');
  assert.match(header, /^user,item,rating/);
  assert.equal(lines.length, 14 * 8);
  const saved = writeScratch('saved.kindling', await demo.download('export.transfer.model'));
  const [best] = kindling('recommend', saved, { user: 'u3' }).recommendations;
  assertShown(shown[0]['Predicted rating'], best.score, 1e-3);
});

test("a saved transfer model is the one on show, without the source's ratings", async (t) => {
  const demo = await openDemo(t, browser, `${site}?view=transfer&dataset=mismatch`);
  await demo.click('view.data');
  const saved = writeScratch('mismatch.kindling', await demo.download('export.transfer.model'));
  const pair = { source: project.sample('mismatch/source.csv'), target: project.sample('mismatch/target.csv') };
  const native = fitNatively('transfer', { ...pair, ...project.sampleOptions('mismatch') });
  const [ours, theirs] = [saved, native].map((model) => {
    kindling('codebook', model, '-o', `${model}.codebook`);
    return { ...kindling('describe', model), cells: kindling('matrices', `${model}.codebook`).codebook.values.flat() };
  });
  assert.ok(ours.tuned.length > 0);
  assert.deepEqual([ours.tuned, Object.keys(ours.validation)], [theirs.tuned, Object.keys(theirs.validation)]);
  for (const [index, cell] of theirs.cells.entries()) project.assertNear(ours.cells[index], cell, 0.01);
  assert.equal(kindling('matrices', saved).source, undefined);
});

test('Your data: a failed import changes nothing, and a model from the command line opens', async (t) => {
  const demo = await openDemo(t, browser, site);
  const before = await demo.table('recommendations');
  await demo.click('view.data');
  await demo.chooseFile(
    writeScratch('bad.csv', 'user,item,rating\nann,Tea,5\nbo,Tea,4\nbo,Cake,superb\n'),
    'choose.interactions',
  );
  assert.match(await demo.text(), /bad\.csv, line 4, column 3.*superb/);
  await demo.click('view.coldstart');
  assert.deepEqual(await demo.table('recommendations'), before);

  const titles = writeScratch(
    'titles.csv',
    'item,title\nItaly,<script>alert(1)</script> %s ##x\nMexico,Crème Ψάρι Борщ\n',
  );
  const model = fitNatively('coldstart', { ...cuisines, titles });
  await demo.click('view.data');
  const [chooser] = await Promise.all([demo.page.waitForEvent('filechooser'), demo.press('choose-file')]);
  await chooser.setFiles(model);
  await demo.shows('Борщ');
  await demo.choose('set.gender', 'Male');
  await assertRecommends(demo, model, 'gender=Male');
  assert.equal(await demo.frame.locator('#mirror script').count(), 0);
  assert.equal(demo.query().toString(), 'view=coldstart');
});
