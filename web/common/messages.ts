// What a page and the demo in its frame say to each other.
//
// The frame greets its parent. The element checks that the greeting came from its own frame and origin, and answers
// with a port; the frame checks that this came from its parent. All else goes through the port, which nobody else has.
import taskInputs from 'built:task-inputs';

import { download } from '../engine/download.ts';
import type { Input } from '../engine/protocol.ts';

export const greeting = 'kindling:ready';
export const answer = 'kindling:connect';

export interface Change {
  query: string;
  inputs: Input[];
}

export interface Result {
  view: string;
  task: string;
  dataset: string;
  /** Null for a visitor's own files, which the page around the demo never sees. */
  report: Record<string, unknown> | null;
}

/** The inputs of the fits that the demo shows, each with the prefix of its reading options. */
export const prefixes = {
  ...taskInputs['fit coldstart'],
  ...taskInputs['fit transfer'],
  ...taskInputs['fit zeroshot'],
};
export const dataRoles = Object.keys(prefixes);

/** With %20 for a space, which every reader of addresses understands. */
export function toQuery(parameters: URLSearchParams): string {
  return parameters.toString().replaceAll('+', '%20');
}

export async function fetchInput(role: string, address: string): Promise<Input> {
  const url = new URL(address, document.baseURI);
  const response = await download(url, { referrerPolicy: 'same-origin' });
  const name = /^https?:$/.test(url.protocol) ? url.pathname.split('/').at(-1) : undefined;
  return { role, name: name ?? role, bytes: new Uint8Array(await response.arrayBuffer()) };
}
