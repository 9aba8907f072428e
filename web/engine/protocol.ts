// What passes between a page, its workers and web/bindings/runner.cpp.

export type Bytes = Uint8Array<ArrayBuffer>;

export interface NamedBytes {
  name: string;
  bytes: Bytes;
}

export interface Input extends NamedBytes {
  /** The input's name in its task: "interactions". */
  role: string;
  /** Whether the bytes are the JSON of ratings that were edited in the demo, and not a file's. */
  typed?: boolean;
}

export interface Job {
  task: string;
  /** A JSON object, by the command line's names. */
  options: string;
  inputs: Input[];
  model?: NamedBytes;
  /** Asks for the main table as CSV in place of the JSON report. */
  csv?: boolean;
  /**
   * For the demo: the report comes with its typed result, and sentences keep their mentions of options as data.
   * Otherwise options are named in camelCase, and the tables are `FlatTable`s in the report's member `tables`.
   */
  typed?: boolean;
}

export interface FlatTable {
  name: string;
  columns: string[];
  /** Row after row. */
  cells: unknown[];
}

export interface Answer {
  report: Bytes;
  model?: Bytes;
}

export interface Fault {
  kind: 'data' | 'usage' | 'internal';
  message: string;
  file?: string;
  line?: number;
  column?: number;
}

export interface Progress {
  /** What the engine is doing, in plain words. */
  stage: string;
  /** The share of the job that is done, from 0 to 1. */
  fraction: number;
}

/** `growth` is the bytes by which the job made the worker's memory grow. */
export type Outcome = (Answer | { fault: Fault }) & { growth?: number };
/** A job's model is null where the worker still has it from the last job that came with one. */
export type SentJob = Omit<Job, 'model'> & { model?: NamedBytes | null };
export type Message = { module: WebAssembly.Module } | { job: SentJob };
export type Reply = Outcome | { progress: Progress };
