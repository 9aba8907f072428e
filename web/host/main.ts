// This script is both the page and its workers, so that the loader is downloaded once.
import load from 'built:demo-loader';

import { scriptUrl } from '../engine/browser-threads.ts';
import { type Port, serveJobs } from '../engine/serve.ts';
import { startPage } from './page.ts';
import { showFailure } from './splash.ts';

if (typeof document === 'undefined') {
  serveJobs(load, self as Port);
} else {
  const script = document.currentScript as HTMLScriptElement;
  startPage(load, script.src || scriptUrl(script.text)).catch(showFailure);
}
