import taskInputs from 'built:task-inputs';
import { threads } from 'built:threads';

import { type Control, Pool } from '../engine/pool.ts';
import type { Answer, Job, NamedBytes } from '../engine/protocol.ts';
import { type Data, prepare } from './data.ts';
import { kebabCase } from './names.ts';

let pool: Pool | undefined;

/** JSON would turn NaN and Infinity into null, which means "not given". As text, the engine rejects them. */
const keepingNaN = (_key: string, value: unknown) =>
  typeof value === 'bigint' || (typeof value === 'number' && !Number.isFinite(value)) ? String(value) : value;

/** Tells a task's inputs from its options. The caller's reading options win over those that an input implies. */
async function toJob(task: string, given: Record<string, unknown>): Promise<Job> {
  const prefixes = new Map(Object.entries(taskInputs[task] ?? {}));
  const entries = Object.entries(given)
    .filter(([, value]) => value !== undefined && value !== null)
    .map(([name, value]) => [kebabCase(name), value] as const);
  const options = new Map(entries.filter(([name]) => !prefixes.has(name)));

  const shapeOf = (role: string) => (task === 'inspect' ? ((given.as as string | undefined) ?? 'ratings') : role);
  const prepared = await Promise.all(
    entries.filter(([name]) => prefixes.has(name)).map(([role, data]) => prepare(role, data as Data, shapeOf(role))),
  );
  for (const { input, reading } of prepared) {
    const prefix = prefixes.get(input.role) ?? '';
    const zerosStated = ['zeros', 'scale'].some((name) => options.has(name) || options.has(prefix + name));
    for (const [name, value] of Object.entries(reading)) {
      const stated = name === 'zeros' ? zerosStated : options.has(prefix + name);
      if (!stated) options.set(prefix + name, value);
    }
  }
  const inputs = prepared.map(({ input }) => input);
  return { task, inputs, options: JSON.stringify(Object.fromEntries(options), keepingNaN) };
}

export async function call(task: string, given: object, more: { model?: NamedBytes; csv?: true }): Promise<Answer> {
  const { signal, onProgress, ...rest } = given as Control;
  const job = await toJob(task, rest);
  pool ??= new Pool(threads());
  return pool.run({ ...job, ...more }, { signal, onProgress });
}
