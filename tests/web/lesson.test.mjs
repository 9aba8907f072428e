import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import { launch, openPage } from './support/browser.mjs';
import { assertShown, Demo } from './support/demo.mjs';
import { cuisines, fitNatively, kindling, readSample, sample, sampleOptions, toy } from './support/project.mjs';
import { serveSite } from './support/server.mjs';

const browser = await launch();
const site = await serveSite();
const { page, close } = await openPage(browser, `${site}lesson/`, { alsoAllowed: [site] });
after(() => close().finally(() => browser.close()));

const asShown = fitNatively('coldstart', { ...cuisines, ...sampleOptions('cuisines') });
const chance = (model, set, wanted) =>
  kindling('recommend', model, { set, top: 40 }).recommendations.find(({ item }) => item === wanted).score;

/** What the engine answers to each exercise, given its choices. */
const answers = {
  'most-popular': () => kindling('recommend', asShown).recommendations[0].item,
  'likes-india': (choices) => {
    const chances = choices.map((choice) => chance(asShown, `education=${choice}`, 'India'));
    return choices[chances.indexOf(Math.max(...chances))];
  },
  rank: () => {
    const model = fitNatively('coldstart', { ...cuisines, lambda: 0.01, beta: 10000, rank: 2 });
    const values = kindling('matrices', model).singular_values;
    return values.filter((value) => value > values[0] / 4).length;
  },
  'toy-rating': () => {
    const model = fitNatively('transfer', { ...toy, preset: 'paper', 'user-clusters': 2, 'item-clusters': 2 });
    return Math.round(kindling('predict', model, { user: 'R5', item: 'Thriller' }).predictions[0].rating);
  },
  helped: () =>
    ['shared-pattern', 'mismatch'].filter((name) => {
      const pair = { source: sample(`${name}/source.csv`), target: sample(`${name}/target.csv`) };
      return kindling('evaluate', 'transfer', pair, '--verdict-only').verdict.outcome === 'helped';
    }),
};

test("each exercise accepts the engine's answer and no other", async () => {
  const forms = await page.locator('form').all();
  assert.equal(forms.length, Object.keys(answers).length);
  for (const form of forms) {
    const name = await form.getAttribute('data-exercise');
    const choices = await form.locator('input').evaluateAll((inputs) => inputs.map(({ value }) => value));
    const right = String(answers[name](choices));
    assert.ok(choices.includes(right), `${name}: the engine says ${right}`);
    for (const choice of choices) {
      await form.locator(`input[value="${choice}"]`).check();
      assert.equal((await form.locator('output').textContent()) === 'Right.', choice === right, `${name}: ${choice}`);
      assert.equal(await form.locator('.why').isVisible(), choice === right);
    }
  }
});

test('the printed matrices are the toy sample', async () => {
  const tables = await page.locator('table[data-sample]').all();
  assert.equal(tables.length, 2);
  for (const table of tables) {
    const lines = await table.evaluate(({ rows }) =>
      [...rows].map(({ cells }) => [...cells].map((cell) => cell.textContent).join()),
    );
    assert.equal(
      lines.join('\n'),
      readSample(await table.getAttribute('data-sample'))
        .replace(/^\w+/, '')
        .trimEnd(),
    );
  }
});

test("the figure shows the engine's probabilities", async () => {
  const before = await page.locator('#shifts:has(.track)').textContent();
  await page.selectOption('#group', 'region: Pacific');
  await page.waitForFunction((old) => document.querySelector('#shifts').textContent !== old, before);
  const [item, , figures] = await page.locator('#shifts tr:first-child > *').allTextContents();
  assertShown(figures.split(' to ')[1], chance(fitNatively('coldstart', cuisines), 'region=Pacific', item), 1e-3);
});

test('every embedded demo comes to a result', async () => {
  for (const element of await page.locator('kindling-demo').all()) {
    await element.scrollIntoViewIfNeeded();
    await page.waitForFunction((demo) => demo.result?.report, await element.elementHandle());
    const demo = new Demo(page, await (await element.locator('iframe').elementHandle()).contentFrame());
    assert.equal(await demo.frame.locator('#mirror .alert').count(), 0);
  }
});
