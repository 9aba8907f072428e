import type { Control } from '../engine/pool.ts';
import { call } from './call.ts';
import { type Binary, type Data, nameOf, toBytes } from './data.ts';
import { fit, type Model, open } from './model.ts';
import { reportOf } from './report.ts';
import type {
  ColdStartSummary,
  Evaluation,
  FactorSummary,
  Report,
  TransferSummary,
  ZeroShotShowcase,
  ZeroShotSummary,
} from './results.ts';
import type { DataTasks } from './tasks.js';

export { KindlingError } from '../engine/error.ts';
export type { Control } from '../engine/pool.ts';
export type { Progress } from '../engine/protocol.ts';
export type { Cell, LabelledMatrix } from './csv.ts';
export type { Binary, Data } from './data.ts';
export type { Id, Model } from './model.ts';
export type * from './results.ts';
export type { DataTasks, ModelTasks } from './tasks.js';

async function evaluate(task: keyof DataTasks, options: object): Promise<Evaluation> {
  return reportOf(await call(task, options, {})) as Evaluation;
}

/** Learns what users like from their attributes, links and tags, to recommend to users who have no history. */
export const fitColdStart = (options: DataTasks['fit coldstart']) => fit<ColdStartSummary>('fit coldstart', options);

/** Fills in a sparse target matrix with the rating pattern of a source from another domain. */
export const fitTransfer = (options: DataTasks['fit transfer']) => fit<TransferSummary>('fit transfer', options);

/** Factorises the ratings of one domain, by PMF or MMMF. */
export const fitFactors = (options: DataTasks['fit factors']) => fit<FactorSummary>('fit factors', options);

/** Learns to recognise classes from their descriptions alone. */
export const fitZeroShot = (options: DataTasks['fit zeroshot']) =>
  fit<ZeroShotSummary & Partial<ZeroShotShowcase>>('fit zeroshot', options);

/** Compares cold start with its baselines, on users who are held out. */
export const evaluateColdStart = (options: DataTasks['evaluate coldstart']) => evaluate('evaluate coldstart', options);

/** Compares transfer with its baselines, on ratings that are held out. */
export const evaluateTransfer = (options: DataTasks['evaluate transfer']) => evaluate('evaluate transfer', options);

/** Compares factorisation with its baselines, on ratings that are held out. */
export const evaluateFactors = (options: DataTasks['evaluate factors']) => evaluate('evaluate factors', options);

/** Compares zero-shot recognition with its baselines, on classes that are held out. */
export const evaluateZeroShot = (options: DataTasks['evaluate zeroshot']) => evaluate('evaluate zeroshot', options);

/** Says how a data or model file is read. */
export async function inspect(file: Data, options: Omit<DataTasks['inspect'], 'file'> = {}): Promise<Report> {
  return reportOf(await call('inspect', { ...options, file }, {})) as Report;
}

/** Opens a model file from `model.save()`, the demo or the command line. */
export async function loadModel(file: Binary, control: Control = {}): Promise<Model> {
  return open({ name: nameOf(file, 'model'), bytes: await toBytes(file) }, control);
}
