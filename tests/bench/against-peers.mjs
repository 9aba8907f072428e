import { join } from 'node:path';
import { split } from './data-sets.mjs';
import { memory, ratio, table, time } from './tables.mjs';
import { kernel, onCommandLine, selfTimed } from './timing.mjs';

/** `peers` is the prefix that holds Python and R. Without it, only Kindling's side is filled in. */
export async function againstPeers({ data, peers }) {
  const run = (program, script, ...args) =>
    peers && selfTimed(join(peers, 'bin', program), join(import.meta.dirname, 'peers', script), ...args);
  const python = (...args) => run('python', 'peers.py', ...args);
  const print = table('Against the peers', [
    'Work',
    'Kindling',
    'Peer',
    'Its time',
    'Ratio',
    'Peak memory: ours; theirs',
    'Accuracy: ours; theirs',
  ]);
  const row = (work, ours, peer, theirs, accuracy) =>
    theirs
      ? print(
          work,
          time(ours),
          peer,
          time(theirs),
          ratio(theirs, ours),
          `${memory(ours)}; ${memory(theirs)}`,
          accuracy?.(theirs),
        )
      : print(work, time(ours), '', '', '', memory(ours));
  const both = (measure, digits) => (theirs) =>
    `${measure} ${theirs.ours.toFixed(digits)}; ${theirs.theirs.toFixed(digits)}`;

  const llae = kernel('llae', data.movieLens100k.interactions, data.movieLens100k.attributes);
  row(
    `LLAE, ${llae.passes} passes, MovieLens 100K`,
    llae,
    'SciPy `solve_sylvester`',
    python('llae', JSON.stringify(llae)),
    (theirs) => `${both('objective', 1)(theirs)}. W differs by ${(100 * theirs.difference).toFixed(2)}%`,
  );

  const [train, test] = split(data.movieLens1m);
  const pmf = kernel('factors', train, test, 'pmf');
  const libmf = run('Rscript', 'libmf.R', train, test);
  row(
    'PMF, 80% of MovieLens 1M',
    pmf,
    'LIBMF (recosystem)',
    libmf,
    (theirs) => `RMSE ${pmf.rmse.toFixed(4)}; ${theirs.rmse.toFixed(4)}`,
  );
  row(
    'The same as a whole process',
    await onCommandLine({ task: 'fit factors', inputs: { ratings: train }, options: { 'no-tune': true } }),
  );
  const mmmf = kernel('factors', train, test, 'mmmf');
  row(
    'MMMF, the same',
    mmmf,
    'Our PMF, rounded',
    pmf,
    () => `MAE ${mmmf.rounded_mae.toFixed(4)}; ${pmf.rounded_mae.toFixed(4)}`,
  );

  const clustering = kernel('clustering', data.movieLens1m);
  const ours = (name) => ({ ...clustering, seconds: clustering[name] });
  row("k-means, 10 starts, that source's users", ours('kmeans'), 'scikit-learn', python('kmeans'), both('inertia', 0));
  for (const solver of peers ? ['arpack', 'lobpcg'] : ['']) {
    row(
      'Spectral clustering, the same',
      ours('spectral'),
      `scikit-learn, ${solver}`,
      python('spectral', solver),
      both('normalised cut', 2),
    );
  }

  const transfer = await onCommandLine({
    task: 'fit transfer',
    inputs: { source: data.movieLens1m, target: data.bookCrossing },
  });
  row(
    'Tuned transfer to Book-Crossing, whole process',
    transfer,
    'Surprise SVD, the source alone',
    python('surprise', data.movieLens1m),
  );
}
