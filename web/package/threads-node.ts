import { readFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';

import source from 'built:worker-source';

import type { Threads } from '../engine/pool.ts';

export const threads = (): Threads => ({
  cores: availableParallelism(),
  compile: async () => WebAssembly.compile(await readFile(new URL('./kindling.wasm', import.meta.url))),
  spawn(onReply) {
    // Without the caller's flags, of which --input-type=module would change how the script is read.
    const worker = new Worker(`const { parentPort } = require('node:worker_threads');${source}`, {
      eval: true,
      execArgv: [],
    });
    worker.on('message', onReply);
    worker.on('error', (error) => {
      onReply({ fault: { kind: 'internal', message: `The engine's worker could not run: ${error.message}` } });
    });
    return {
      post: worker.postMessage.bind(worker),
      end: () => void worker.terminate(),
      setBusy: (busy) => {
        worker[busy ? 'ref' : 'unref']();
      },
    };
  },
});
