import type { Bytes, Input } from '../engine/protocol.ts';
import { type Tabular, toCsv } from './csv.ts';

/** The contents of a file. */
export type Binary = ArrayBuffer | ArrayBufferView | Blob;

/** The text of a file, its bytes, a `File`, an array of records or a matrix. */
export type Data = string | Binary | Tabular;

export interface Prepared {
  input: Input;
  /** What is known of how it must be read. */
  reading: Record<string, string>;
}

function isBinary(data: unknown): data is Binary {
  return data instanceof Blob || data instanceof ArrayBuffer || ArrayBuffer.isView(data);
}

/** A copy, so that the caller may go on to change theirs. */
export async function toBytes(data: Binary): Promise<Bytes> {
  if (!isBinary(data)) throw new TypeError('Expected bytes: a Uint8Array, an ArrayBuffer, a Blob or a File.');
  if (data instanceof Blob) return new Uint8Array(await data.arrayBuffer());
  if (data instanceof ArrayBuffer) return new Uint8Array(data.slice(0));
  return new Uint8Array(data.buffer, data.byteOffset, data.byteLength).slice();
}

export function nameOf(data: unknown, otherwise: string): string {
  return data instanceof File ? data.name : otherwise;
}

/** `shape` is the role whose shape a matrix has, where that differs from its `role` in the task. */
export async function prepare(role: string, data: Data, shape = role): Promise<Prepared> {
  if (isBinary(data)) return { input: { role, name: nameOf(data, role), bytes: await toBytes(data) }, reading: {} };
  if (typeof data !== 'string' && !Array.isArray(data) && !('values' in Object(data))) {
    throw new TypeError(`${role} must be text, bytes, a File, an array of records or a matrix.`);
  }
  const { text, reading } = typeof data === 'string' ? { text: data, reading: {} } : toCsv(shape, data);
  const input = { role, name: role, bytes: new TextEncoder().encode(text) };
  return { input, reading: { encoding: 'utf-8', ...reading } };
}
