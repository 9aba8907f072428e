import { type Data, prepare, type Prepared } from '../package/data.ts';
import { kebabCase } from '../package/names.ts';
import { type Change, dataRoles, fetchInput, prefixes, toQuery } from '../common/messages.ts';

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

async function read(role: string, data: unknown): Promise<Prepared> {
  return data instanceof URL ? { input: await fetchInput(role, data.href), reading: {} } : prepare(role, data as Data);
}

/** Makes the changes for one demo, which keeps a reading option until it is told otherwise. */
export class Changes {
  /** The reading options that the last data implied, such as a matrix's layout. */
  #implied: string[] = [];

  async from(given: Inputs): Promise<Change> {
    const parameters = new URLSearchParams();
    const pending = [];
    for (const [name, value] of Object.entries(given)) {
      if (!dataRoles.includes(name)) append(parameters, kebabCase(name), value);
      else if (value !== undefined) pending.push(read(name, value));
    }
    const prepared = await Promise.all(pending);
    if (prepared.length > 0) this.#addReadingOptions(prepared, parameters);
    return { query: toQuery(parameters), inputs: prepared.map(({ input }) => input) };
  }

  #addReadingOptions(prepared: Prepared[], parameters: URLSearchParams): void {
    const implied = prepared.flatMap(({ input, reading }) =>
      Object.entries(reading).map(([name, value]) => [`${prefixes[input.role] ?? ''}${name}`, value] as const),
    );
    for (const [name, value] of [...implied, ...this.#implied.map((name) => [name, 'auto'] as const)]) {
      if (!parameters.has(name)) parameters.set(name, value);
    }
    this.#implied = implied.map(([name]) => name);
  }
}
