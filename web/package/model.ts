import type { Control } from '../engine/pool.ts';
import type { Bytes, NamedBytes } from '../engine/protocol.ts';
import { call } from './call.ts';
import type { Cell } from './csv.ts';
import { reportOf, textOf } from './report.ts';
import type {
  Classification,
  CodebookSummary,
  FitReport,
  GuessedAttribute,
  Matrices,
  Prediction,
  Recommendation,
  Report,
} from './results.ts';
import type { ModelTasks } from './tasks.js';

export type Id = string | number;

/** A fitted model. It never changes, and the garbage collector frees it like any other object. */
export class Model<Summary = unknown> {
  readonly #file: NamedBytes;
  /** The report of the fit: the data, the settings, and how the model compares with its baseline. */
  readonly report: FitReport & Summary;

  /** Models come from the `fit` functions and `loadModel`. */
  constructor(file: { name: string; bytes: Bytes }, report: FitReport & Summary) {
    this.#file = file;
    this.report = report;
  }

  /**
   * Ranks items for `who`: a new user's attributes (cold start), or a known user's id or a new user's ratings by
   * item (transfer and factors). With nothing known of them, there is one fallback list.
   */
  async recommend(who?: Id | Record<string, Cell> | null, options: ModelTasks['recommend'] = {}) {
    const person = who ?? {};
    const option = typeof person !== 'object' ? 'user' : this.report.kind === 'coldstart' ? 'set' : 'rate';
    return this.recommendAll({ ...options, [option]: options[option] ?? person });
  }

  /** A list for every user: those of the inputs `attributes`, `links` and `tags` (cold start), or the model's own. */
  async recommendAll(options: ModelTasks['recommend'] = {}) {
    return (await this.run('recommend', options)).recommendations as Recommendation[];
  }

  /** Predicts one rating. */
  predict(user: Id, item: Id, options?: ModelTasks['predict']): Promise<Prediction>;
  /** Predicts the ratings of `pairs`, of one `user` or `item`, or with no options the whole matrix. */
  predict(options?: ModelTasks['predict']): Promise<Prediction[]>;
  async predict(first?: Id | ModelTasks['predict'], item?: Id, options?: ModelTasks['predict']) {
    const single = typeof first === 'string' || typeof first === 'number';
    if (single && item === undefined) throw new TypeError('predict(user, item) needs an item too.');
    if (!single && item !== undefined) throw new TypeError("predict(user, item) needs the user's id.");
    const report = await this.run('predict', single ? { ...options, user: first, item } : first);
    const predictions = report.predictions as Prediction[];
    return single ? predictions[0] : predictions;
  }

  /** Guesses a user's attributes from the items that they like. */
  async profile(liked: readonly Id[], options: ModelTasks['profile'] = {}) {
    return (await this.run('profile', { liked, ...options })).attributes as GuessedAttribute[];
  }

  /** Gives each row of `features` one of `classes`. */
  async classify(options: ModelTasks['classify']) {
    return (await this.run('classify', options)).predictions as Classification[];
  }

  /** The intermediate matrices, for plotting. */
  matrices(options: ModelTasks['matrices'] = {}): Promise<Matrices> {
    return this.run('matrices', options);
  }

  /** A transfer model's codebook alone. Its bytes can be shared, and serve as the `source` of another fit. */
  codebook(options: ModelTasks['codebook'] = {}): Promise<Model<CodebookSummary>> {
    return fit('codebook', options, this.#file);
  }

  /** The bytes of a model file, which `loadModel` and the command line read. */
  save(): Bytes {
    return this.#file.bytes.slice();
  }

  /** Any task that asks a model, by the command line's name, with its whole report. */
  async run<Task extends keyof ModelTasks>(task: Task, options?: ModelTasks[Task]): Promise<Report> {
    return reportOf(await call(task, options ?? {}, { model: this.#file })) as Report;
  }

  /** The same task's main table as CSV, exactly as the command line writes it. */
  async csv<Task extends keyof ModelTasks>(task: Task, options?: ModelTasks[Task]): Promise<string> {
    return textOf(await call(task, options ?? {}, { model: this.#file, csv: true }));
  }
}

export async function fit<Summary>(task: string, options: object, model?: NamedBytes): Promise<Model<Summary>> {
  const answer = await call(task, options, { model });
  if (!answer.model) throw new TypeError(`'${task}' makes no model.`);
  return new Model({ name: 'model', bytes: answer.model }, reportOf(answer) as FitReport & Summary);
}

export async function open(file: NamedBytes, control: Control): Promise<Model> {
  return new Model(file, reportOf(await call('describe', control, { model: file })) as FitReport);
}
