// The worker's side of the pool.
import { messageOf } from './error.ts';
import { type Engine, instantiate, type Loader, type Runner } from './instantiate.ts';
import type { Message, Outcome, Reply, SentJob } from './protocol.ts';

/** A browser worker's global scope, or Node's `parentPort`. */
export interface Port {
  addEventListener(type: 'message', listener: (event: MessageEvent<Message>) => void): void;
  postMessage(reply: Reply, transfer?: ArrayBuffer[]): void;
}

const millisecondsBetweenReports = 100;

function runJob(runner: Runner, job: SentJob, port: Port): Outcome {
  let lastReport = -Infinity;
  let lastFraction = 0;
  return runner.run(job, (stage, fraction) => {
    const reachesEnd = fraction === 1 && lastFraction < 1;
    if (!reachesEnd && performance.now() - lastReport < millisecondsBetweenReports) return;
    lastFraction = fraction;
    lastReport = performance.now();
    port.postMessage({ progress: { stage, fraction } });
  });
}

export function serveJobs(load: Loader<Engine>, port: Port): void {
  let runner: Promise<Runner>;
  const answer = async (job: SentJob) => {
    try {
      const outcome = runJob(await runner, job, port);
      port.postMessage(outcome, 'report' in outcome ? [outcome.report.buffer] : []);
    } catch (error) {
      port.postMessage({ fault: { kind: 'internal', message: `The engine stopped: ${messageOf(error)}` } });
    }
  };
  port.addEventListener('message', ({ data: message }) => {
    if ('module' in message) runner = instantiate(load, message.module).then((engine) => new engine.Runner());
    else void answer(message.job);
  });
}
