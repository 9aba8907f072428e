// Writes the npm package's option and result types from the engine's own declarations.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInThisContext } from 'node:vm';

import { instantiate, type Loader } from '../engine/instantiate.ts';
import { camelCase } from '../package/names.ts';
import { readText, wasm } from './paths.ts';

interface OptionSpec {
  name: string;
  help: string;
  kind: 'flag' | 'integer' | 'number' | 'text' | 'choice' | 'list' | 'pairs';
  default: string;
  choices: string[];
}

interface Task {
  name: string;
  help: string;
  readsModel: boolean;
  inputs: { name: string; prefix: string; help: string; required: boolean }[];
  options: OptionSpec[];
}

export interface TaskList {
  tasks: Task[];
  reading: OptionSpec[];
  results: Record<string, { name: string; type: string; optional: boolean }[]>;
}

export async function readTaskList(): Promise<TaskList> {
  const script = `(() => {${readText(wasm, 'kindling-engine.js')}; return Module; })()`;
  const load = runInThisContext(script) as Loader<{ taskList(): string }>;
  const engine = await instantiate(load, await WebAssembly.compile(readFileSync(join(wasm, 'kindling-engine.wasm'))));
  return JSON.parse(engine.taskList()) as TaskList;
}

function typeOf({ kind, choices }: OptionSpec): string {
  return {
    flag: 'boolean',
    integer: 'number',
    number: 'number',
    text: 'string | number',
    choice: choices.map((choice) => `'${choice}'`).join(' | '),
    list: 'string | number | readonly (string | number)[]',
    pairs: 'Record<string, Cell>',
  }[kind];
}

function member(name: string, type: string, help: string, required = false): string {
  return `    /** ${help}. */\n    ${camelCase(name)}${required ? '' : '?'}: ${type};\n`;
}

function optionMember(option: OptionSpec, prefix = ''): string {
  const help = option.default ? `${option.help}. Default: ${option.default}` : option.help;
  return member(prefix + option.name, typeOf(option), help);
}

function taskMember({ name, help, inputs, options }: Task, reading: OptionSpec[]): string {
  const prefixes = new Set(inputs.length > 0 ? ['', ...inputs.map(({ prefix }) => prefix)] : []);
  const members = [
    ...inputs.map((input) => member(input.name, 'Data', input.help, input.required)),
    ...options.map((option) => optionMember(option)),
    ...[...prefixes].flatMap((prefix) => reading.map((option) => optionMember(option, prefix))),
  ];
  return `  /** ${help}. */\n  '${name}': Control & {\n${members.join('')}  };\n`;
}

/** What takes the place of web/package/tasks.d.ts. */
export function taskTypes({ tasks, reading }: TaskList): string {
  const members = (readsModel: boolean) =>
    tasks.flatMap((task) => (task.readsModel === readsModel ? [taskMember(task, reading)] : [])).join('');
  return `import type { Control } from '../engine/pool.js';
import type { Cell } from './csv.js';
import type { Data } from './data.js';

/** The tasks that start from data. */
export interface DataTasks {\n${members(false)}}

/** The tasks that ask a model. */
export interface ModelTasks {\n${members(true)}}
`;
}

/** What takes the place of web/package/fields.d.ts. */
export function resultTypes({ results }: TaskList): string {
  const declarations = Object.entries(results).map(([struct, fields]) => {
    const members = fields.map(({ name, type, optional }) => `  ${camelCase(name)}${optional ? '?' : ''}: ${type};\n`);
    return `export interface ${struct} {\n${members.join('')}}\n`;
  });
  return declarations.join('\n');
}

/** The module `built:task-inputs`. */
export function taskInputs({ tasks }: TaskList): string {
  const prefixes = (task: Task) => Object.fromEntries(task.inputs.map(({ name, prefix }) => [name, prefix]));
  return `export default ${JSON.stringify(Object.fromEntries(tasks.map((task) => [task.name, prefixes(task)])))}`;
}
