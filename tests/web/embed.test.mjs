// The demo and the package in somebody else's page, which is on a second loopback origin.
import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';

import { launch, openPage } from './support/browser.mjs';
import { Demo, openDemo } from './support/demo.mjs';
import * as project from './support/project.mjs';
import { serve, serveSite } from './support/server.mjs';

const { assertNear, cuisines, fitNatively, kindling, root, scratch, toy, writeScratch } = project;
const browser = await launch();
after(() => browser.close());
const site = await serveSite({ cors: true });
const course = await serve(scratch, { cors: true });
const script = `<script src="${site}kindling-embed.js"></script>`;
cpSync(toy.source, join(scratch, 'data/films.csv'));
cpSync(toy.target, join(scratch, 'data/books.csv'));

async function openCoursePage(t, html) {
  writeScratch('index.html', `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">${html}`);
  const { page, requests, close } = await openPage(browser, course, { alsoAllowed: [site] });
  t.after(close);
  return Object.assign(page, { seen: requests });
}

async function demoIn(page, selector = 'iframe') {
  const frame = await (await page.waitForSelector(selector)).contentFrame();
  await frame.waitForURL(`${site}**`);
  const demo = new Demo(page, frame);
  await demo.settled();
  return demo;
}

const resultOf = (page, id, task) =>
  page
    .waitForFunction(
      ([id, task]) => window.results?.findLast((result) => result.id === id && result.task === task),
      [id, task],
    )
    .then((handle) => handle.jsonValue());
const recordResults = `<script>
  window.results = [];
  addEventListener('result', ({ target, detail }) => results.push({ id: target.id, ...detail }));
</script>`;

test('several demos load as they come into view, and take nothing from the page until clicked', async (t) => {
  const page = await openCoursePage(
    t,
    `${script}${recordResults}<input autofocus>
    <kindling-demo id="first" view="coldstart" dataset="cuisines" theme="dark" hide="header" style="height: 400px"></kindling-demo>
    <div style="height: 3000px"></div>
    <kindling-demo id="second" view="transfer" dataset="toy"></kindling-demo>`,
  );
  const first = await demoIn(page, '#first iframe');
  assert.equal(await page.locator('#second iframe').getAttribute('src'), null);
  assert.equal(await first.node('view.transfer').count(), 0);

  await page.keyboard.type('still mine');
  assert.equal(await page.locator('body > input').inputValue(), 'still mine');
  await page.mouse.move(600, 300);
  await page.mouse.wheel(0, 20);
  await page.waitForFunction(() => scrollY === 20);

  const top = async () => (await first.rect('recommendations'))[1];
  const before = await top();
  await page.mouse.click(12, 300);
  await page.mouse.wheel(0, 100);
  while ((await top()) === before) await first.drawn();
  assert.equal(await page.evaluate(() => scrollY), 20);

  await page.locator('#second').scrollIntoViewIfNeeded();
  assert.equal((await resultOf(page, 'second', 'fit transfer')).dataset, 'toy');
  assert.equal((await resultOf(page, 'first', 'recommend')).view, 'coldstart');
});

test('setInputs and attributes change the demo, and other frames cannot speak for it', async (t) => {
  const page = await openCoursePage(
    t,
    `${script}${recordResults}<kindling-demo id="demo" dataset="cuisines"></kindling-demo>
    <script>demo.setInputs({ set: { age: '> 60', region: 'New England' }, lambda: 0.1, beta: 10, rank: 2, seed: 3 })</script>
    <iframe name="neighbour"></iframe>`,
  );
  const demo = await demoIn(page, '#demo iframe');
  await demo.frame.waitForURL(/seed=3/);
  await demo.settled();
  const model = fitNatively('coldstart', { ...cuisines, lambda: 0.1, beta: 10, rank: 2, seed: 3 });
  const [expected] = kindling('recommend', model, { set: ['age=> 60', 'region=New England'] }).recommendations;
  const [actual] = (await resultOf(page, 'demo', 'recommend')).report.recommendations;
  assert.deepEqual([actual.item, actual.popularityRank], [expected.item, expected.popularity_rank]);
  assertNear(actual.score, expected.score, 1e-3);

  await page.frame('neighbour').evaluate(() => {
    window.heard = [];
    const { port1, port2 } = new MessageChannel();
    addEventListener('message', ({ data }) => window.heard.push(data));
    port1.onmessage = ({ data }) => window.heard.push(data);
    const demoWindow = parent.document.querySelector('#demo').shadowRoot.querySelector('iframe').contentWindow;
    demoWindow.postMessage('kindling:connect', '*', [port2]);
    port1.postMessage({ query: 'theme=dark', inputs: [] });
    parent.postMessage('kindling:ready', '*');
  });
  await page.locator('#demo').evaluate((element) => {
    element.setAttribute('view', 'transfer');
    element.setAttribute('dataset', 'toy');
  });
  await page.waitForFunction(() => window.results.some(({ dataset }) => dataset === 'toy'));
  await demo.settled();
  assert.equal(demo.query().get('theme'), null);
  assert.deepEqual(await page.frame('neighbour').evaluate(() => window.heard), []);
});

test("a teacher's data comes by URL or as a matrix, and a visitor's never reaches the page", async (t) => {
  const page = await openCoursePage(
    t,
    `${script}${recordResults}
    <kindling-demo id="demo" view="transfer" source="data/films.csv" target="data/books.csv"></kindling-demo>
    <kindling-demo id="broken" view="transfer" source="data/films.csv" target="data/missing.csv" style="height: 50px"></kindling-demo>`,
  );
  assert.equal((await resultOf(page, 'demo', 'fit transfer')).report.data.ratings, 13);
  assert.match(await page.locator('#broken [role=alert]').innerText(), /missing\.csv.*404/);

  const source = project.readSample('toy/source.csv');
  await page.locator('#demo').evaluate(
    (element, source) =>
      element.setInputs({
        source,
        target: [
          [5, 1],
          [2, 4],
          [1, 5],
        ],
      }),
    source,
  );
  await page.waitForFunction(() => window.results.some(({ report }) => report?.data?.ratings === 6));

  const demo = await demoIn(page, '#demo iframe');
  const target = writeScratch('private.csv', 'user,Secret,Other,Third\nann,5,1,\nbo,2,,4\n');
  await demo.importFiles('transfer', { source: toy.source, target });
  await page.waitForFunction(() => window.results.at(-1).report === null);
  assert.doesNotMatch(await page.evaluate(() => JSON.stringify(window.results)), /Secret|private/);
});

test('a plain iframe takes data URLs, and keeps them in its link', async (t) => {
  const query = new URLSearchParams({
    view: 'transfer',
    source: `${course}data/films.csv`,
    target: `${course}data/books.csv`,
  });
  const demo = await demoIn(
    await openCoursePage(t, `<iframe width="1100" height="700" src="${site}?${query}"></iframe>`),
  );
  assert.match(await demo.text(), /Spy novel/);
  assert.equal(demo.query().get('target'), `${course}data/books.csv`);
});

test('"Embed this" gives a snippet that shows the same state elsewhere', async (t) => {
  const permissions = ['clipboard-read', 'clipboard-write'];
  const original = await openDemo(t, browser, `${site}?set.age=45-60&set.gender=Male`, { permissions });
  await original.click('embed');
  const snippet = await original.frame.locator('#mirror pre').textContent();
  const copy = await demoIn(await openCoursePage(t, snippet));
  assert.deepEqual(
    (await copy.table('recommendations')).slice(0, 5),
    (await original.table('recommendations')).slice(0, 5),
  );
});

for (const [index, example] of [
  ...project.codeBlocks('embedding.md', 'html'),
  ...project.codeBlocks('javascript.md', 'html'),
].entries()) {
  test(`HTML example ${index + 1} of the docs works`, async (t) => {
    const page = await openCoursePage(
      t,
      example.replace('%%html', '').replaceAll('https://example.org/kindling/', site),
    );
    if (example.includes('id="answer"'))
      await page.locator('#answer', { hasText: /^(Italy|Mexico|[1-5](\.\d+)?)$/ }).waitFor();
    if (!/<(iframe|kindling-demo)/.test(example)) return;
    const demo = await demoIn(page);
    if (example.includes('setInputs')) await demo.frame.waitForURL(/lambda=0\.01/);
    assert.equal(await demo.frame.locator('#mirror').getAttribute('data-view'), example.match(/view="?(\w+)/)[1]);
    assert.ok((await demo.frame.locator('#mirror table').count()) > 0);
    assert.equal(await demo.frame.locator('#mirror .alert').count(), 0);
  });
}

test('kindling.html works offline from file://, and asks for nothing else', async (t) => {
  const url = pathToFileURL(join(scratch, 'kindling.html'));
  cpSync(join(root, 'dist/kindling.html'), url);
  const demo = await openDemo(t, browser, url.href, { offline: true });
  assert.ok((await demo.table('recommendations')).some((row) => row.Item === 'Italy'));
  await demo.click('view.zeroshot');
  assert.equal(demo.query().get('view'), 'zeroshot');
  assert.deepEqual(
    demo.requests.map((request) => request.url()).filter((address) => !/^(data|blob):/.test(address)),
    [url.href],
  );
  assert.match(await demo.page.locator('#notices').textContent(), /Eigen.*GroupLens/s);
});
