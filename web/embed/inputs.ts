import type { Data } from '../package/data.ts';
import { prepare } from '../package/data.ts';
import { kebabCase } from '../package/names.ts';
import { type Change, dataRoles, fetchInput, toQuery } from './messages.ts';

/** The parameters of the demo's address in camelCase, where `{set: {age: 24}}` is `set.age=24`, and data by its role. */
export type Inputs = Record<string, unknown>;

/** Objects that hold parameters. Any other object's keys are the user's own names, and keep their spelling. */
const groups = ['pin'];

function append(parameters: URLSearchParams, name: string, value: unknown): void {
  if (value === undefined || value === null) return;
  if (Array.isArray(value)) {
    for (const entry of value) append(parameters, name, entry);
  } else if (typeof value === 'object') {
    for (const [key, member] of Object.entries(value)) {
      append(parameters, `${name}.${groups.includes(name) ? kebabCase(key) : key}`, member);
    }
  } else {
    parameters.append(name, typeof value === 'string' ? value : JSON.stringify(value));
  }
}

export async function toChange(given: Inputs): Promise<Change> {
  const parameters = new URLSearchParams();
  const pending = [];
  for (const [name, value] of Object.entries(given)) {
    if (!dataRoles.includes(name)) append(parameters, kebabCase(name), value);
    else if (value instanceof URL) pending.push(fetchInput(name, value.href));
    else pending.push(prepare(name, value as Data).then(({ input }) => input));
  }
  return { query: toQuery(parameters), inputs: await Promise.all(pending) };
}
