import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';

import { chromium } from 'playwright-core';

export const onPath = (program) => execFileSync('which', [program], { encoding: 'utf8' }).trim();

export function launch(...flags) {
  const args = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic', ...flags];
  return chromium.launch({ executablePath: onPath('chromium'), args });
}

/** Only so that a fault ends the test. No test depends on how long something takes. */
export const patience = 120_000;

/** A page of its own that records its requests and errors. `close` checks that there were none of the wrong kind. */
export async function openPage(browser, url, options = {}) {
  const { prepare, alsoAllowed = [], ...settings } = options;
  const context = await browser.newContext({
    viewport: { width: 1200, height: 800 },
    reducedMotion: 'reduce',
    ...settings,
  });
  context.setDefaultTimeout(patience);
  const requests = [];
  const errors = [];
  context.on('request', (request) => requests.push(request));
  context.on('weberror', (error) => errors.push(error.error()));
  const page = await context.newPage();
  await prepare?.(page);
  await page.goto(url);
  const close = async () => {
    await context.close();
    const allowed = [new URL('.', url).href, 'data:', 'blob:', ...alsoAllowed];
    const stray = requests.filter(
      (request) => request.method() !== 'GET' || !allowed.some((start) => request.url().startsWith(start)),
    );
    assert.deepEqual(
      stray.map((request) => request.url()),
      [],
    );
    assert.deepEqual(errors, []);
  };
  return { page, requests, close };
}
