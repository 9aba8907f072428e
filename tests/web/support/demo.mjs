import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';

import { openPage } from './browser.mjs';

/** Reads the demo through its HTML mirror, and works it with a real mouse, keyboard or finger on the canvas. */
export class Demo {
  /** `frame` is the page itself, or the frame in it that holds the demo. */
  constructor(page, frame = page.mainFrame()) {
    this.page = page;
    this.frame = frame;
  }

  node(id) {
    return this.frame.locator(`#mirror [data-id="${id}"]`);
  }

  /** Until every result is in and nothing moves. */
  async settled() {
    await this.frame.waitForFunction(() => {
      const failure = document.querySelector('#splash[data-state=failed], #splash[data-state=no-webgl]');
      if (failure) throw new Error(failure.innerText);
      return document.querySelector('#mirror[aria-busy=false] *') && !document.querySelector('[data-drawing]');
    });
  }

  /** Until the demo has drawn what has happened so far. A job may still be running. */
  async drawn() {
    await this.frame.evaluate(async () => {
      const canvas = document.querySelector('canvas');
      for (let frame = 0; frame < 30 && canvas.hasAttribute('data-drawing'); frame++) {
        await new Promise(requestAnimationFrame);
      }
    });
  }

  async rect(id) {
    return (await this.node(id).getAttribute('data-rect')).split(' ').map(Number);
  }

  /** Scrolls a node into sight and gives a point on it in the page, `across` of the way from its left edge. */
  async point(id, across = 0.5) {
    const canvas = await this.frame.locator('#canvas').boundingBox();
    let [x, y, width, height] = await this.rect(id);
    if (y < 0 || y + height > canvas.height) {
      await this.node(id).dispatchEvent('focusin');
      await this.drawn();
      [x, y, width, height] = await this.rect(id);
    }
    return [canvas.x + x + across * width, canvas.y + y + height / 2];
  }

  async press(id, across) {
    await this.page.mouse.click(...(await this.point(id, across)));
    await this.drawn();
  }

  async click(id, across) {
    await this.press(id, across);
    await this.settled();
  }

  async tap(id) {
    await this.page.touchscreen.tap(...(await this.point(id)));
    await this.settled();
  }

  async choose(id, choice) {
    await this.click(id);
    await this.click(`${id}=${choice}`);
  }

  async keys(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.drawn();
    }
    await this.settled();
  }

  value(id) {
    return this.node(id).locator('input, select').inputValue();
  }

  text() {
    return this.frame.locator('#mirror').textContent();
  }

  async shows(text) {
    await this.frame.locator('#mirror', { hasText: text }).waitFor({ state: 'attached' });
  }

  /** A record a row, by the columns' names. */
  table(id) {
    return this.node(id).evaluate((table) => {
      const [names, ...rows] = [...table.rows].map((row) => [...row.cells].map((cell) => cell.textContent));
      return rows.map((row) => Object.fromEntries(row.map((cell, column) => [names[column], cell])));
    });
  }

  /** Goes as far as the preview. */
  async chooseFile(path, button = 'choose-file') {
    const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), this.press(button)]);
    await chooser.setFiles(path);
    await this.shows(path.split('/').at(-1));
    await this.settled();
  }

  /** `paths` by their role in a fit of `kind`. */
  async importFiles(kind, paths) {
    await this.click('view.data');
    await this.click(`goal.${kind}`);
    for (const [role, path] of Object.entries(paths)) await this.chooseFile(path, `choose.${role}`);
    await this.click('import.use');
  }

  async download(id) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), this.press(id)]);
    await this.settled();
    return readFile(await download.path());
  }

  query() {
    return new URL(this.frame.url()).searchParams;
  }
}

/** Opens the demo for the length of the test `t`, which fails if a request goes elsewhere or a script throws. */
export async function openDemo(t, browser, url, options) {
  const { page, requests, close } = await openPage(browser, url, options);
  t.after(close);
  const demo = new Demo(page);
  await demo.settled();
  return Object.assign(demo, { requests });
}

/** Whether a figure as shown, such as "73%" or "4.2", is `expected` rounded. */
export function assertShown(shown, expected, tolerance = 0) {
  const [figure, decimals = ''] = shown.match(/-?\d+(?:\.(\d+))?/);
  const unit = shown.includes('%') ? 0.01 : 1;
  const allowed = 0.501 * unit * 10 ** -decimals.length + tolerance;
  assert.ok(Math.abs(figure * unit - expected) <= allowed, `${shown} is shown for ${expected}`);
}
