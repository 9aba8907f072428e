// The pool of workers, with stand-ins for the workers.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate } from 'node:timers/promises';

import { Pool } from '../../web/engine/pool.ts';

const job = { task: 'inspect', options: '{}', inputs: [] };

function poolOf(compile = () => Promise.resolve({})) {
  const workers = [];
  const spawn = (reply) => {
    const worker = { reply, ended: false, post() {}, end: () => (worker.ended = true) };
    workers.push(worker);
    return worker;
  };
  return { pool: new Pool({ cores: 1, compile, spawn }), workers };
}

for (const signals of [1, 200]) {
  test(`aborting 200 queued jobs by ${signals} signals starts a worker only for the job that is left`, async () => {
    const { pool, workers } = poolOf();
    const controllers = Array.from({ length: signals }, () => new AbortController());
    const jobs = Array.from({ length: 200 }, (_, n) => pool.run(job, { signal: controllers[n % signals].signal }));
    const last = pool.run(job);
    await setImmediate();
    for (const controller of controllers) controller.abort();
    assert.ok((await Promise.allSettled(jobs)).every(({ reason }) => reason.name === 'AbortError'));
    while (workers.at(-1).ended) await setImmediate();
    assert.equal(workers.length, 3);
    workers[2].reply({ report: 'done' });
    assert.equal((await last).report, 'done');
  });
}

test('a job is aborted while the engine downloads, and fails if the download does', async () => {
  const download = Promise.withResolvers();
  const { pool } = poolOf(() => download.promise);
  const controller = new AbortController();
  const [aborted, other] = [pool.run(job, { signal: controller.signal }), pool.run(job)];
  controller.abort();
  await assert.rejects(aborted, { name: 'AbortError' });
  download.reject(new Error('offline'));
  await assert.rejects(other, /offline/);
});

test('a worker that a job has made large is ended, also when the job fails', async () => {
  for (const outcome of [{ report: '' }, { fault: { kind: 'data', message: 'no' } }]) {
    for (const growth of [1e6, 1e9]) {
      const { pool, workers } = poolOf();
      const settled = Promise.allSettled([pool.run(job)]);
      await setImmediate();
      workers[0].reply({ ...outcome, growth });
      await settled;
      assert.equal(workers[0].ended, growth === 1e9);
    }
  }
});
