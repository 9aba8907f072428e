import type { Threads } from './pool.ts';
import type { Reply } from './protocol.ts';

/** Only a worker from a Blob starts from `file://`, or when the script comes from another origin than the page. */
export function scriptUrl(source: string): string {
  return URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
}

export function browserThreads(script: string, compile: Threads['compile']): Threads {
  return {
    cores: navigator.hardwareConcurrency,
    compile,
    spawn(onReply) {
      const worker = new Worker(script);
      worker.onmessage = (event: MessageEvent<Reply>) => {
        onReply(event.data);
      };
      worker.onerror = (event) => {
        const cause = event.message || "the page's Content Security Policy may need `worker-src blob:`";
        onReply({ fault: { kind: 'internal', message: `The engine's worker could not run: ${cause}` } });
      };
      return { post: worker.postMessage.bind(worker), end: worker.terminate.bind(worker) };
    },
  };
}
