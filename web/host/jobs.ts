import { messageOf } from '../engine/error.ts';
import type { Pool } from '../engine/pool.ts';
import type { Job, Progress } from '../engine/protocol.ts';
import type { Platform, CallDemo } from './demo.ts';

/** Showing progress costs a frame, which with no graphics card takes a core from the job. Quick jobs show none. */
const millisecondsBetweenFrames = 250;

export function jobCalls(pool: Pool, callDemo: CallDemo): Pick<Platform, 'start' | 'cancel'> {
  const running = new Map<number, AbortController>();

  async function run(id: number, job: Job, signal: AbortSignal) {
    let latest: Progress = { stage: 'Starting', fraction: 0 };
    const showing = setInterval(
      () => callDemo((demo) => demo.jobAdvanced(id, latest.stage, latest.fraction)),
      millisecondsBetweenFrames,
    );
    try {
      const answer = await pool.run(job, { signal, onProgress: (progress) => (latest = progress) });
      callDemo((demo) => demo.jobFinished(id, answer, job.csv ?? false));
    } catch (error) {
      if (!signal.aborted) callDemo((demo) => demo.jobFailed(id, messageOf(error)));
    }
    clearInterval(showing);
    running.delete(id);
    await pool.warmUp();
  }

  return {
    start(id, job) {
      const controller = new AbortController();
      running.set(id, controller);
      void run(id, job, controller.signal);
    },
    cancel: (id) => running.get(id)?.abort(),
  };
}
