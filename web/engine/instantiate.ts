import type { Outcome, SentJob } from './protocol.ts';

export interface Runner {
  run(job: SentJob, onProgress: (stage: string, fraction: number) => void): Outcome;
}

/** What both modules export. */
export interface Engine {
  Runner: new () => Runner;
}

/** The loader that Emscripten writes beside a module. */
export type Loader<Exports> = (settings: {
  canvas?: HTMLCanvasElement;
  instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void;
}) => Promise<Exports>;

/** Starts a module that is already compiled, so that a page and its workers share one download and one compilation. */
export function instantiate<Exports>(load: Loader<Exports>, module: WebAssembly.Module, canvas?: HTMLCanvasElement) {
  return new Promise<Exports>((resolve, reject) => {
    load({
      canvas,
      instantiateWasm: (imports, done) => void WebAssembly.instantiate(module, imports).then(done).catch(reject),
    }).then(resolve, reject);
  });
}
