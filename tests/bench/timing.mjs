// Runs one job through each interface. A job is { task, inputs, options, model }, with paths for the files.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

export const root = resolve(import.meta.dirname, '../..');
const built = (preset, program) => join(root, 'build', preset, 'bin', program);

function measureOnce(command, stdout) {
  const output = execFileSync(built('native', 'kindling-measure'), ['measured.json', ...command], {
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
    stdio: ['ignore', stdout, 'pipe'],
  });
  return { ...JSON.parse(readFileSync('measured.json', 'utf8')), output };
}

/** The median of up to five runs, as many as fit into about six seconds. */
export async function median(measure) {
  const runs = [await measure()];
  while (runs.length < 5 && (runs.length + 2) * runs[0].seconds < 6) runs.push(await measure(), await measure());
  return runs.sort((a, b) => a.seconds - b.seconds)[(runs.length - 1) / 2];
}

/** A program that times its own work and prints JSON. The peak memory is that of the whole process. */
export function selfTimed(...command) {
  const { megabytes, output } = measureOnce(command, 'pipe');
  return { megabytes, ...JSON.parse(output) };
}

export const kernel = (...args) => selfTimed(built('native', 'kindling-bench'), ...args);

/** The whole process. A fit leaves `model`, or "fitted", and its report. */
export async function onCommandLine(
  { task, inputs = {}, options = {}, model },
  { preset = 'native', threads = 0 } = {},
) {
  const fits = task.startsWith('fit');
  const flags = (name, value) => {
    if (value === true) return [`--${name}`];
    if (typeof value !== 'object') return name === 'file' ? [value] : [`--${name}`, String(value)];
    const entries = Array.isArray(value) ? value : Object.entries(value).map((pair) => pair.join('='));
    return entries.flatMap((entry) => flags(name, entry));
  };
  const command = [
    built(preset, 'kindling'),
    ...task.split(' '),
    ...(fits ? ['-o', model ?? 'fitted'] : model ? [model] : []),
    ...Object.entries({ ...inputs, ...options, threads, format: fits ? 'json' : 'csv' }).flatMap((entry) =>
      flags(...entry),
    ),
  ];
  const result = await median(() => measureOnce(command, fits ? 'pipe' : 'ignore'));
  return { ...result, report: fits ? JSON.parse(result.output) : undefined };
}

export const kindling = await import(join(root, 'build/npm/node.js'));

export async function stopwatch(work) {
  const start = performance.now();
  await work();
  return { seconds: (performance.now() - start) / 1000 };
}

const functions = { coldstart: 'ColdStart', transfer: 'Transfer', factors: 'Factors', zeroshot: 'ZeroShot' };
const camelCase = (name) => name.replace(/-(.)/g, (_, letter) => letter.toUpperCase());

/** The npm package in Node, with the files in memory and the model loaded. */
export async function inJavaScript({ task, inputs = {}, options = {}, model }) {
  const files = Object.entries(inputs).map(([name, path]) => [name, readFileSync(path)]);
  const given = Object.fromEntries(
    [...files, ...Object.entries(options)].map(([name, value]) => [camelCase(name), value]),
  );
  const [verb, kind] = task.split(' ');
  let work = () => kindling[verb + functions[kind]](given);
  if (task === 'inspect') work = () => kindling.inspect(given.file);
  else if (task === 'describe') work = async () => (await kindling.loadModel(readFileSync(model))).save();
  else if (!kind) {
    const loaded = await kindling.loadModel(readFileSync(model));
    work = () => loaded.run(task, given);
  }
  return median(() => stopwatch(work));
}
