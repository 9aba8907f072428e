import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { test } from 'node:test';

import puppeteer from 'puppeteer-core';

import { onPath, patience } from './support/browser.mjs';
import { assertShown } from './support/demo.mjs';
import { cuisines, fitNatively, kindling, sampleOptions } from './support/project.mjs';
import { serveSite } from './support/server.mjs';

test('Firefox shows recommendations, and a click opens another view', async (t) => {
  // Firefox has WebGL only on a display.
  const display = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1280x900x24'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  t.after(() => display.kill());
  const [number] = await once(display.stdout, 'data');
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: onPath('firefox-esr'),
    headless: false,
    defaultViewport: { width: 1200, height: 700 },
    env: { ...process.env, DISPLAY: `:${String(number).trim()}` },
    extraPrefsFirefox: { 'webgl.force-enabled': true },
    timeout: patience,
  });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(patience);
    await page.goto(`${await serveSite()}?dataset=cuisines&set.age=18-29`);
    await page.waitForSelector('#mirror[aria-busy=false] [data-id=recommendations]');
    const cells = await page.$$eval('[data-id=recommendations] tbody tr:first-child td', (all) =>
      all.map((cell) => cell.textContent),
    );
    const [expected] = kindling('recommend', fitNatively('coldstart', { ...cuisines, ...sampleOptions('cuisines') }), {
      set: 'age=18-29',
    }).recommendations;
    assert.equal(cells[1], expected.item);
    assertShown(cells[2], expected.score, 1e-3);

    const [x, y, width, height] = await page.$eval('[data-id="view.zeroshot"]', (tab) =>
      tab.dataset.rect.split(' ').map(Number),
    );
    await page.mouse.click(x + width / 2, y + height / 2);
    await page.waitForSelector('#mirror[aria-busy=false][data-view=zeroshot] [data-id="unseen.3"]');
  } finally {
    await browser.close();
  }
});
