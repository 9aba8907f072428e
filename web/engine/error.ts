import type { Fault } from './protocol.ts';

/** An error from the engine, whose message names options as JavaScript does. */
export class KindlingError extends Error {
  override name = 'KindlingError';
  /** `data` for an input that cannot be used, `usage` for a wrong option, `internal` for a fault in Kindling. */
  readonly kind: Fault['kind'];
  /** The input at fault: a `File`'s name, or else the input's own, such as "target". */
  readonly file: string | undefined;
  /** Counts from 1. */
  readonly line: number | undefined;
  /** Counts from 1. */
  readonly column: number | undefined;

  constructor({ kind, message, file, line, column }: Fault) {
    super(message);
    this.kind = kind;
    this.file = file === '' ? undefined : file;
    this.line = line === 0 ? undefined : line;
    this.column = column === 0 ? undefined : column;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
