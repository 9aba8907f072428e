// The build replaces this file with one that lists each task's inputs and options, as the engine declares them.
import type { Control } from '../engine/pool.ts';

type Arguments = Control & Record<string, unknown>;

/** The tasks that start from data. */
export interface DataTasks {
  'fit coldstart': Arguments;
  'fit transfer': Arguments;
  'fit factors': Arguments;
  'fit zeroshot': Arguments;
  'evaluate coldstart': Arguments;
  'evaluate transfer': Arguments;
  'evaluate factors': Arguments;
  'evaluate zeroshot': Arguments;
  inspect: Arguments;
}

/** The tasks that ask a model. */
export interface ModelTasks {
  recommend: Arguments;
  predict: Arguments;
  profile: Arguments;
  classify: Arguments;
  matrices: Arguments;
  codebook: Arguments;
  describe: Arguments;
}
