import source from 'built:worker-source';

import { browserThreads, scriptUrl } from '../engine/browser-threads.ts';
import { compileStream, download } from '../engine/download.ts';

export const threads = () =>
  browserThreads(scriptUrl(source), async () => {
    // Bundlers look for this very expression, and copy the file.
    const response = await download(new URL('./kindling.wasm', import.meta.url));
    return compileStream(response.body);
  });
