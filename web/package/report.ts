// From the engine's answer to plain data with JavaScript's names.
import type { Answer, FlatTable } from '../engine/protocol.ts';
import { camelCase, camelCased } from './names.ts';

/** Tables whose columns have the user's own names. */
const verbatim = ['preview'];

function recordsOf({ name, columns, cells }: FlatTable): Record<string, unknown>[] {
  const keys = verbatim.includes(name) ? columns : columns.map(camelCase);
  // Copies of one object share its shape, and a column named __proto__ is theirs like any other.
  const blank = Object.fromEntries<unknown>(keys.map((key) => [key, null]));
  const records = [];
  for (let at = 0; at < cells.length;) {
    const record = { ...blank };
    for (const key of keys) record[key] = cells[at++];
    records.push(record);
  }
  return records;
}

export function textOf(answer: Answer): string {
  return new TextDecoder().decode(answer.report);
}

export function reportOf(answer: Answer): unknown {
  const { tables, ...rest } = JSON.parse(textOf(answer)) as { tables: FlatTable[] };
  const report = camelCased(rest) as Record<string, unknown>;
  for (const table of tables) report[camelCase(table.name)] = recordsOf(table);
  return report;
}
