import { messageOf } from '../engine/error.ts';
import type { Pool } from '../engine/pool.ts';
import type { Job } from '../engine/protocol.ts';
import type { Platform, Tell } from './demo.ts';

export function jobCalls(pool: Pool, tell: Tell): Pick<Platform, 'start' | 'cancel'> {
  const running = new Map<number, AbortController>();

  async function run(id: number, job: Job, signal: AbortSignal) {
    try {
      const answer = await pool.run(job, {
        signal,
        onProgress: ({ stage, fraction }) => tell((demo) => demo.jobAdvanced(id, stage, fraction)),
      });
      tell((demo) => demo.jobFinished(id, answer));
    } catch (error) {
      if (!signal.aborted) tell((demo) => demo.jobFailed(id, messageOf(error)));
    }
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
