// What the page does around the front end: workers, keys, touch, the clipboard, pixels and rest.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import { launch, openPage } from './support/browser.mjs';
import { openDemo } from './support/demo.mjs';
import { serveSite } from './support/server.mjs';

const browser = await launch();
after(() => browser.close());
const site = await serveSite();
const toy = `${site}?view=transfer&dataset=toy`;
const permissions = ['clipboard-read', 'clipboard-write'];

/** While `window.holding`, the workers' answers are kept back in `window.held`, so that a job lasts as long as needed. */
function holdAnswers() {
  Object.assign(window, { held: [], ended: 0 });
  window.Worker = class extends Worker {
    set onmessage(listener) {
      super.onmessage = (event) =>
        window.holding && event.data.model ? window.held.push(() => listener(event)) : listener(event);
    }
    terminate() {
      window.ended++;
      super.terminate();
    }
  };
}

async function startHeldFit(t) {
  const demo = await openDemo(t, browser, site, { prepare: (page) => page.addInitScript(holdAnswers) });
  const before = await demo.table('recommendations');
  await demo.page.evaluate(() => (window.holding = true));
  await demo.press('setting.beta', 0.02);
  await demo.page.waitForFunction(() => window.held.length === 1);
  await demo.page.evaluate(() => (window.holding = false));
  return [demo, before];
}

test('cancelling ends the worker and keeps the last result, and the next fit works', async (t) => {
  const [demo, before] = await startHeldFit(t);
  await demo.click('cancel');
  assert.equal(await demo.page.evaluate(() => window.ended), 1);
  assert.deepEqual(await demo.table('recommendations'), before);
  await demo.click('setting.beta', 0.02);
  assert.notDeepEqual(await demo.table('recommendations'), before);
});

test('a stale fit that finishes after a newer one is ignored', async (t) => {
  const [demo] = await startHeldFit(t);
  await demo.click('setting.beta', 0.98);
  const newer = [await demo.table('recommendations'), await demo.value('setting.beta')];
  await demo.page.evaluate(() => window.held[0]());
  await demo.click('item.Italy');
  assert.deepEqual([await demo.table('recommendations'), await demo.value('setting.beta')], newer);
});

test('one download of the engine serves the page and its workers, and nothing is drawn while idle', async (t) => {
  const demo = await openDemo(t, browser, site);
  assert.equal(demo.requests.filter((request) => request.url().includes('.wasm')).length, 1);
  const draws = await demo.page.evaluate(async () => {
    const nextFrame = requestAnimationFrame.bind(window);
    let count = 0;
    window.requestAnimationFrame = () => count++;
    for (let frame = 0; frame < 30; frame++) await new Promise(nextFrame);
    const idle = count;
    document.querySelector('canvas').dispatchEvent(new MouseEvent('mousemove'));
    return [idle, count > 0];
  });
  assert.deepEqual(draws, [0, true]);
});

for (const ratio of [1, 1.5, 2]) {
  test(`at pixel ratio ${ratio} the canvas has the screen's own pixels, also after a resize`, async (t) => {
    const demo = await openDemo(t, browser, toy, { deviceScaleFactor: ratio, viewport: { width: 600, height: 400 } });
    await demo.page.setViewportSize({ width: 502, height: 334 });
    await demo.page.waitForFunction((width) => document.querySelector('canvas').width === width, 502 * ratio);
    await demo.settled();
    const viewport = await demo.page.evaluate(() => {
      const gl = document.querySelector('canvas').getContext('webgl2');
      return [gl.drawingBufferWidth, gl.drawingBufferHeight];
    });
    assert.deepEqual(viewport, [502 * ratio, 334 * ratio]);
    await demo.click('step.2');
    assert.equal(demo.query().get('step'), '2');
  });
}

test('the keyboard alone works the demo, and can leave it', async (t) => {
  const demo = await openDemo(t, browser, site);
  const focus = () => demo.page.evaluate(() => document.querySelector('[data-focused]')?.dataset.id);
  for (let presses = 0; (await focus()) !== 'profile.1'; presses++) {
    assert.ok(presses < 30, 'Tab does not reach the example profiles');
    await demo.keys('Tab');
  }
  await demo.keys('Enter');
  assert.equal(await demo.value('set.age'), '> 60');

  await demo.keys('Escape', 'Escape', 'Tab', 'Enter');
  assert.equal(await demo.page.evaluate(() => document.activeElement.id), 'show-text');
  assert.ok(await demo.node('recommendations').evaluate((table) => table.offsetParent.offsetWidth > 500));
});

test('the HTML mirror is a working form', async (t) => {
  const demo = await openDemo(t, browser, site);
  const before = await demo.table('recommendations');
  await demo.page.getByRole('combobox', { name: 'Age' }).selectOption('> 60', { force: true });
  await demo.page.waitForURL(/set\.age=%3E/);
  await demo.settled();
  assert.notDeepEqual(await demo.table('recommendations'), before);
  await demo.page.getByRole('button', { name: 'Zero-shot' }).dispatchEvent('click');
  await demo.page.waitForURL(/view=zeroshot/);
});

for (const [system, modifier] of [
  ['X11; Linux x86_64', 'Control'],
  ['Macintosh; Intel Mac OS X', 'Meta'],
]) {
  test(`typing, copying and pasting with ${modifier}`, async (t) => {
    const demo = await openDemo(t, browser, toy, { permissions, userAgent: `Mozilla/5.0 (${system})` });
    await demo.click('details');
    await demo.click('setting.seed');
    await demo.keys(`${modifier}+a`, '4', '2', `${modifier}+a`, `${modifier}+c`, 'End');
    assert.equal(await demo.page.evaluate(() => navigator.clipboard.readText()), '42');
    // Chromium itself is not on a Mac, so its own paste shortcut is the same in both cases.
    await demo.keys('Control+v', 'Enter');
    assert.equal(demo.query().get('seed'), '4242');
  });
}

test('cells can be pasted, and files dropped', async (t) => {
  const demo = await openDemo(t, browser, toy, { permissions });
  await demo.page.evaluate(() => navigator.clipboard.writeText('user\titem\trating\nZoë\tTea\t5\nbo\tTea\t4\n'));
  await demo.keys('Control+v');
  assert.deepEqual(
    (await demo.table('preview')).map(({ user }) => user),
    ['Zoë', 'bo'],
  );

  const dataTransfer = await demo.page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['user,age,town\nZoë,24,Ghent\nbo,51,Ghent\n'], 'people.csv'));
    return transfer;
  });
  await demo.page.dispatchEvent('#canvas', 'dragover', { dataTransfer });
  assert.ok(await demo.page.locator('#drop-target').isVisible());
  await demo.page.dispatchEvent('#canvas', 'drop', { dataTransfer });
  await demo.shows('Ghent');
});

test("a phone: taps, a swipe, and text from the phone's keyboard", async (t) => {
  const phone = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };
  const demo = await openDemo(t, browser, site, phone);
  await demo.tap('profile.1');
  assert.equal(await demo.value('set.age'), '> 60');

  const device = await demo.page.context().newCDPSession(demo.page);
  const top = async () => (await demo.rect('recommendations'))[1];
  const before = await top();
  const steps = [['touchStart', 600], ['touchMove', 560], ['touchMove', 450], ['touchMove', 400], ['touchEnd']];
  for (const [type, y] of steps) {
    await device.send('Input.dispatchTouchEvent', { type, touchPoints: y ? [{ x: 6, y }] : [] });
    await demo.drawn();
  }
  await demo.settled();
  assert.ok((await top()) < before - 100);

  await demo.tap('details');
  // iOS raises its keyboard only if the field has the focus by the end of the tap's event.
  await demo.page.evaluate(() => addEventListener('touchend', () => (window.focusAtTap = document.activeElement.id)));
  await demo.tap('setting.seed');
  assert.equal(await demo.page.evaluate(() => window.focusAtTap), 'typing');
  await demo.keys('Control+a');
  await device.send('Input.imeSetComposition', { text: '79', selectionStart: 2, selectionEnd: 2 });
  await device.send('Input.insertText', { text: '73' });
  await demo.page.dispatchEvent('#typing', 'keydown', { key: 'Enter' });
  await demo.settled();
  assert.equal(demo.query().get('seed'), '73');
});

test('the picture comes back after the graphics are lost', async (t) => {
  const demo = await openDemo(t, browser, `${site}?view=data`);
  const before = await demo.page.screenshot();
  await demo.page.locator('#canvas').evaluate(async (canvas) => {
    const graphics = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    const after = (type, action) =>
      new Promise((resolve) => {
        canvas.addEventListener(type, () => setTimeout(resolve));
        action();
      });
    await after('webglcontextlost', () => graphics.loseContext());
    await after('webglcontextrestored', () => graphics.restoreContext());
  });
  await demo.settled();
  assert.ok(before.equals(await demo.page.screenshot()));
});

test('without WebGL, or without the engine, the page says what is wrong', async (t) => {
  const faults = [
    [
      (page) => page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null)),
      /WebGL 2.*graphics acceleration/s,
    ],
    [(page) => page.route('**/*.wasm*', (route) => route.fulfill({ status: 404 })), /kindling-demo\.wasm.*404/],
  ];
  for (const [prepare, message] of faults) {
    const { page, close } = await openPage(browser, site, { prepare });
    t.after(close);
    assert.match(await page.locator('#splash:not([data-state=loading])').innerText(), message);
  }
});
