// The packed npm package in a browser.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, test } from 'node:test';

import { build, createServer } from 'vite';

import { launch, openPage } from './support/browser.mjs';
import { assertNear, cuisines, installPackage, scratch, textsOf, toy, writeScratch } from './support/project.mjs';
import { serve } from './support/server.mjs';

const api = await installPackage();
const browser = await launch();
after(() => browser.close());

/** Runs in Node for the expected values, and as text in each page. */
async function bothMethods({ fitColdStart, fitTransfer }, cuisines, toy) {
  const stages = [];
  const model = await fitColdStart({ ...cuisines, onProgress: ({ stage }) => stages.push(stage) });
  const [{ item, score }] = await model.recommend({ age: '18-29' }, { top: 5 });
  const filled = await fitTransfer({ ...toy, source: new File([toy.source], 'source.csv') });
  const { rating } = await filled.predict('R5', 'Thriller');
  const controller = new AbortController();
  const aborting = { signal: controller.signal, onProgress: () => controller.abort() };
  const aborted = await fitColdStart({ ...cuisines, ...aborting }).catch((error) => error.name);
  const line = await fitTransfer({ ...toy, target: 'user,item,rating\na,b,1\na,c,inf\n' }).catch((error) => error.line);
  return { item, score, rating, aborted, line, progressed: stages.length > 0 };
}

const data = [textsOf(cuisines), textsOf(toy)];
const expected = await bothMethods(api, ...data);

function writePage(specifier) {
  const script = `import * as api from '${specifier}'; window.outcome = (${bothMethods})(api, ...${JSON.stringify(data)});`;
  writeScratch('index.html', `<!doctype html><link rel="icon" href="data:,"><script type="module">${script}</script>`);
}

async function checkPage(t, url) {
  const { page, close } = await openPage(browser, url);
  t.after(close);
  const { score, rating, ...rest } = await (await page.waitForFunction(() => window.outcome)).jsonValue();
  assert.deepEqual(rest, { item: expected.item, aborted: 'AbortError', line: 3, progressed: true });
  assertNear(score, expected.score, 1e-6);
  assertNear(rating, expected.rating, 1e-6);
  assert.ok(page.workers().length > 0);
}

const viteSettings = { root: scratch, configFile: false, logLevel: 'error' };

test('a bare script tag', async (t) => {
  writePage('./node_modules/kindling-wasm/index.js');
  await checkPage(t, await serve(scratch));
});

test('a Vite build under a sub-path', async (t) => {
  writePage('kindling-wasm');
  await build({ ...viteSettings, base: '/app/' });
  await checkPage(t, await serve(join(scratch, 'dist'), { base: '/app/' }));
});

test("Vite's development server", async (t) => {
  writePage('kindling-wasm');
  const server = await createServer({ ...viteSettings, server: { host: '127.0.0.1', port: 0, watch: null } });
  t.after(() => server.close());
  await checkPage(t, (await server.listen()).resolvedUrls.local[0]);
});
