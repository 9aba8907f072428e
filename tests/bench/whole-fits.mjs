import { readFileSync, statSync } from 'node:fs';
import { memory, ratio, table, time } from './tables.mjs';
import { inJavaScript, kernel, onCommandLine } from './timing.mjs';

const tunedFits = (data) => ({
  'Cold start, MovieLens 100K': { task: 'fit coldstart', inputs: data.movieLens100k },
  'Cold start, BlogCatalog': { task: 'fit coldstart', inputs: data.blogCatalog },
  'Cold start, Last.fm': { task: 'fit coldstart', inputs: data.lastFm },
  'Zero-shot, CUB': { task: 'fit zeroshot', inputs: data.cub },
  'Transfer, MovieLens 1M to Book-Crossing': {
    task: 'fit transfer',
    inputs: { source: data.movieLens1m, target: data.bookCrossing },
  },
});

const paperVariants = (data) =>
  ['pmf', 'mmmf'].flatMap((factorization) =>
    ['kmeans', 'spectral'].map((clustering) => [
      `The same as published, untuned: ${factorization}, ${clustering}`,
      {
        task: 'fit transfer',
        inputs: { source: data.movieLens1m, target: data.bookCrossing },
        options: { preset: 'paper', 'no-tune': true, factorization, clustering },
      },
    ]),
  );

export async function wholeFits({ data }) {
  const print = table('Whole fits on the command line', [
    'Fit, tuned unless said',
    'Time',
    'Peak memory',
    'Model file',
  ]);
  const untuned = (inputs) => ({ task: 'fit coldstart', inputs, options: { 'no-tune': true } });
  const jobs = [
    ...Object.entries(tunedFits(data)),
    ...paperVariants(data),
    ["Cold start, untuned, generated in YouTube's shape", untuned(data.youTube)],
    ["Cold start, untuned, generated in Flickr's shape", untuned(data.flickr)],
  ];
  for (const [name, job] of jobs) {
    const result = await onCommandLine(job);
    print(name, time(result), memory(result), `${(statSync('fitted').size / 1e6).toFixed(1)} MB`);
  }
}

export async function inWebAssembly({ data }) {
  const print = table('WebAssembly against one native thread', [
    'Job',
    'WebAssembly',
    'Native',
    'Ratio',
    'Portable native',
    'Ratio',
  ]);
  const jobs = {
    'Reading MovieLens 1M': { task: 'inspect', inputs: { file: data.movieLens1m } },
    'PMF, untuned, MovieLens 1M': {
      task: 'fit factors',
      inputs: { ratings: data.movieLens1m },
      options: { 'no-tune': true },
    },
    ...tunedFits(data),
  };
  for (const [name, job] of Object.entries(jobs)) {
    const wasm = await inJavaScript(job);
    const native = await onCommandLine(job, { threads: 1 });
    const portable = await onCommandLine(job, { threads: 1, preset: 'portable' });
    print(name, time(wasm), time(native), ratio(wasm, native), time(portable), ratio(wasm, portable));
  }

  await onCommandLine({ task: 'fit coldstart', inputs: data.lastFm, model: 'music.kindling' });
  const secondColumn = (path) =>
    readFileSync(path, 'utf8')
      .split(/\r?\n/)
      .slice(1, 14)
      .map((line) => line.split(/[,\t]/)[1]);
  const options = { friend: secondColumn(data.lastFm.links), tag: secondColumn(data.lastFm.tags) };
  const job = { task: 'recommend', model: 'music.kindling', options };
  // The first calls run before the JavaScript engine has optimised the module.
  for (let warming = 0; warming < 5; warming++) await inJavaScript(job);
  const wasm = await inJavaScript(job);
  const native = kernel('recommendation', job.model, JSON.stringify(options));
  print(
    'Top 10 of 17,632 items for 13 friends and 13 tags, model loaded',
    time(wasm),
    time(native),
    ratio(wasm, native),
  );
}
