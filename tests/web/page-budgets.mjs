// Measures the demo's budgets in Chromium, and prints them as JSON.
// Usage: node page-budgets.mjs [--no-paint] [DATA_FOLDER]
// Times run from the user's last action to the end of the frame that shows the result. With no graphics card, painting
// takes the same cores as the fits; --no-paint drops the draw calls, to show how much of each time is that.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { gzipSync } from 'node:zlib';

import { launch, openPage } from './support/browser.mjs';
import { Demo } from './support/demo.mjs';
import { ratingGrid, sample, site, writeScratch } from './support/project.mjs';
import { serveSite } from './support/server.mjs';

const { values, positionals } = parseArgs({ options: { 'no-paint': { type: 'boolean' } }, allowPositionals: true });
const [dataFolder] = positionals;
const browser = await launch();
const address = await serveSite();
const rows = [];
const report = (work, measured, unit, budget) =>
  rows.push({ work, measured: Number(measured.toPrecision(3)), unit, budget });
const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];
const gzipped = (paths) => paths.reduce((sum, path) => sum + gzipSync(readFileSync(join(site, path))).length, 0);

function watchPage(paint) {
  const log = (window.log = { frames: [], tasks: [], action: 0 });
  const request = window.requestAnimationFrame;
  window.requestAnimationFrame = (draw) => {
    const forDemo = new Error().stack.includes('kindling-demo.js');
    return request((time) => {
      const start = performance.now();
      draw(time);
      // This script's own waiting asks for frames too, but not on the demo's behalf.
      if (forDemo) log.frames.push({ start, end: performance.now() });
    });
  };
  if (!paint) WebGL2RenderingContext.prototype.drawElements = () => {};
  addEventListener('mousedown', () => (log.action = performance.now()), true);
  new PerformanceObserver((list) => log.tasks.push(...list.getEntries())).observe({ type: 'longtask' });
}

async function open(query) {
  const { page, requests, close } = await openPage(browser, `${address}?${query}`, {
    prepare: (tab) => tab.addInitScript(watchPage, !values['no-paint']),
  });
  const demo = new Demo(page);
  await demo.settled();
  return Object.assign(demo, { requests, close });
}

/** What happened between the last click, or else the page's start, and the first result after it. */
async function sinceAction(demo) {
  await demo.settled();
  return demo.page.evaluate(() => {
    const { action, frames, tasks } = window.log;
    const result = performance.getEntriesByName('result').find(({ startTime }) => startTime > action).startTime;
    const shown = frames.find(({ end }) => end > result).end;
    const during = frames.filter(({ start, end }) => start > action && end <= shown);
    const stalls = tasks
      .filter(({ startTime }) => startTime > action && startTime < shown)
      .map(({ duration }) => duration);
    const freeze = Math.max(...stalls, ...during.map(({ start, end }) => end - start));
    return { milliseconds: shown - action, frames: during.length, freeze };
  });
}

async function firstResult() {
  const times = [];
  for (let visit = 0; visit < 3; visit++) {
    const demo = await open('');
    times.push((await sinceAction(demo)).milliseconds);
    const paths = new Set(
      demo.requests.map((request) => new URL(request.url()).pathname.replace(new URL(address).pathname, '')),
    );
    if (visit === 0)
      report(
        'Download before the first result, gzipped',
        gzipped([...paths].map((path) => path || 'index.html')) / 1e6,
        'MB',
        1.5,
      );
    await demo.close();
  }
  report('First result, on loopback', median(times), 'ms', 1000);
}

async function changes() {
  const demo = await open('');
  // The button is held until it has been drawn, so that only its release is timed.
  await demo.page.mouse.move(...(await demo.point('profile.1')));
  await demo.page.mouse.down();
  await demo.settled();
  await demo.page.evaluate(() =>
    addEventListener('mouseup', () => (window.log.action = performance.now()), { capture: true, once: true }),
  );
  await demo.page.mouse.up();
  report('A changed attribute shows', (await sinceAction(demo)).frames, 'frames', 1);

  const before = await demo.page.evaluate(() => window.log.frames.length);
  await sleep(2000);
  report(
    'Drawing while idle for 2 s',
    (await demo.page.evaluate(() => window.log.frames.length)) - before,
    'frames',
    0,
  );
  await demo.close();
}

async function refit(work, query, slider) {
  const demo = await open(query);
  const times = [];
  for (const across of [0.15, 0.3, 0.45, 0.2, 0.35]) {
    await demo.page.mouse.move(...(await demo.point(slider, across)));
    await demo.settled();
    await demo.press(slider, across);
    times.push((await sinceAction(demo)).milliseconds);
  }
  report(work, median(times), 'ms', 100);
  await demo.close();
}

async function upload(work, budget, kind, paths) {
  const demo = await open('view=data');
  await demo.importFiles(kind, paths);
  const { milliseconds, freeze } = await sinceAction(demo);
  report(work, milliseconds, 'ms', budget);
  await demo.close();
  return freeze;
}

report('The npm package, gzipped', gzipped(['kindling-wasm/index.js', 'kindling-wasm/kindling.wasm']) / 1e3, 'KB', 900);
await firstResult();
await changes();
await refit('A changed setting refits the cuisines', '', 'setting.beta');
await refit('A changed setting refits the default transfer', 'view=transfer', 'setting.user-clusters');
const [source, target] = [0.3, 0.1].map((density, seed) =>
  writeScratch(`${seed}.csv`, ratingGrid(200, 200, density, seed + 1)),
);
const freezes = [await upload('A 200 x 200 upload is predicted', 500, 'transfer', { source, target })];
const likes = dataFolder
  ? ['MovieLens 100K', join(dataFolder, 'ml-100k/u.data'), join(dataFolder, 'ml-100k/u.user')]
  : ['The film sample', sample('films/ratings.csv'), sample('films/viewers.csv')];
freezes.push(
  await upload(`${likes[0]} uploaded gives tuned recommendations`, 3000, 'coldstart', {
    interactions: likes[1],
    attributes: likes[2],
  }),
);
report('Longest freeze during a fit', Math.max(...freezes), 'ms', 50);
await browser.close();
console.log(JSON.stringify(rows, null, 2));
