import { browserThreads } from '../engine/browser-threads.ts';
import { compileStream } from '../engine/download.ts';
import { messageOf } from '../engine/error.ts';
import { instantiate, type Loader } from '../engine/instantiate.ts';
import { Pool } from '../engine/pool.ts';
import { Address } from './address.ts';
import { assetCalls, fetchAsset } from './assets.ts';
import { clipboardCalls } from './clipboard.ts';
import type { DemoModule, Platform, CallDemo } from './demo.ts';
import { byId } from '../common/dom.ts';
import type { Result } from '../common/messages.ts';
import { Embedder } from './embedder.ts';
import { fileCalls } from './files.ts';
import { Frames } from './frames.ts';
import { openGraphics } from './graphics.ts';
import { jobCalls } from './jobs.ts';
import { followTextField, shareKeys } from './keyboard.ts';
import { Mirror } from './mirror.ts';
import { sharePointer } from './pointer.ts';
import { showFailure, showSplash } from './splash.ts';

export async function startPage(load: Loader<DemoModule>, workerScript: string): Promise<void> {
  const address = new Address();
  const framed = window.parent !== window;
  document.documentElement.classList.toggle('framed', framed);
  document.documentElement.dataset.theme = address.theme;

  const compiled = fetchAsset('kindling-demo.wasm').then((response) => compileStream(response.body));
  const pool = new Pool(browserThreads(workerScript, () => compiled));
  const canvas = byId('canvas', HTMLCanvasElement);
  if (!openGraphics(canvas)) {
    showSplash('no-webgl');
    return;
  }
  await pool.warmUp();
  const module = await instantiate(load, await compiled, canvas);

  const callDemo: CallDemo = (action) => {
    try {
      action(demo);
      frames.wake();
    } catch (error) {
      showFailure(error);
    }
  };
  const embedder = new Embedder(callDemo);
  const callWithOwnData: CallDemo = (action) => {
    embedder.keepResultsPrivate();
    address.forgetData();
    callDemo(action);
  };
  const darkness = matchMedia('(prefers-color-scheme: dark)');
  const platform: Platform = {
    ...jobCalls(pool, callDemo),
    ...assetCalls(callDemo),
    ...fileCalls(callWithOwnData),
    ...clipboardCalls(callDemo, callWithOwnData),
    prefersDark: () => darkness.matches,
    link: (query) => address.link(query),
    embedSnippet: (query) => address.embedSnippet(query),
    queryChanged: address.change.bind(address),
    resultShown() {
      performance.mark('result'); // For profilers, and for tests/web/page-budgets.mjs.
      return framed;
    },
    sendResult(view, task, dataset, report) {
      embedder.sendResult({ view, task, dataset, report: JSON.parse(report) as Result['report'] });
    },
  };

  const title = document.title;
  const demo = new module.Demo(platform, address.firstQuery, /Mac|iPhone|iPad/.test(navigator.userAgent));
  document.title = title; // SDL has just replaced it.

  const mirror = new Mirror(callDemo);
  const showKeyboard = followTextField(callDemo);
  const frames = new Frames(canvas, demo, {
    afterFrame: () => {
      showKeyboard(demo.editingText());
    },
    publish: () => {
      mirror.show(demo.mirror());
      address.publish();
      if (!mirror.empty) showSplash('gone');
    },
  });
  darkness.addEventListener('change', frames.wake);
  canvas.addEventListener('webglcontextlost', (event) => {
    event.preventDefault(); // This asks for it back.
  });
  canvas.addEventListener('webglcontextrestored', () => {
    callDemo(() => demo.forgetGraphics());
  });
  shareKeys(frames, framed);
  sharePointer(frames, framed);
  if (framed) embedder.connect();

  try {
    const inputs = await address.fetchData();
    if (inputs.length > 0) callDemo((target) => target.useData(inputs));
  } catch (error) {
    showFailure(messageOf(error));
  }
}
