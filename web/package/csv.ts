// Arrays become CSV text, so that the engine's reader is the only one.

export type Cell = string | number | bigint | boolean | Date | null | undefined | readonly (string | number)[];

/** A matrix with the ids of its rows and columns. Null or NaN is a missing value, and 0 is a value. */
export interface LabelledMatrix {
  rows: readonly (string | number)[];
  columns: readonly (string | number)[];
  values: readonly ArrayLike<number | null | undefined>[];
}

/** Records, rows of cells, a matrix, or a single column. */
export type Tabular = readonly object[] | readonly Cell[] | LabelledMatrix;

/** The text, and the reading options that say how it was written. */
export interface Csv {
  text: string;
  reading: Record<string, string>;
}

/** The inputs in which a matrix of numbers has a user or a class a row, and so needs ids. */
const gridRoles = ['source', 'target', 'ratings', 'interactions'];
const tableRoles = ['attributes', 'classes'];

function field(cell: unknown): string {
  if (cell === null || cell === undefined || Number.isNaN(cell)) return '';
  if (typeof cell === 'number' || typeof cell === 'bigint' || typeof cell === 'boolean') return String(cell);
  if (typeof cell === 'string') return `"${cell.replaceAll('"', '""')}"`;
  if (cell instanceof Date) return cell.toISOString();
  if (Array.isArray(cell)) return field(cell.join('|'));
  throw new TypeError(`A cell must be text, a number, a boolean, a date or a list, but one is of type ${typeof cell}.`);
}

function write(rows: unknown[][], reading: Record<string, string>): Csv {
  const text = rows.map((row) => `${row.map(field).join(',')}\n`).join('');
  return { text, reading: { separator: 'comma', decimal: 'point', skip: '0', ...reading } };
}

function fromMatrix(role: string, { rows, columns, values }: LabelledMatrix): Csv {
  const ragged = values.findIndex((row) => row.length !== columns.length);
  if (ragged >= 0) throw new TypeError(`${role}[${ragged}] does not have ${columns.length} values, one a column.`);
  if (values.length !== rows.length) throw new TypeError(`${role} has ${values.length} rows and ${rows.length} ids.`);
  const body = values.map((row, index) => [rows[index], ...Array.from(row)]);
  const grid = tableRoles.includes(role) ? undefined : { layout: 'grid', 'row-labels': 'yes', zeros: 'ratings' };
  return write([['id', ...columns], ...body], { header: 'yes', ...grid });
}

function fromRows(role: string, rows: unknown[][]): Csv {
  if (![...gridRoles, ...tableRoles].includes(role)) return write(rows, { header: 'no' });
  if (!rows.every((row) => row.every((cell) => typeof (cell ?? 0) === 'number'))) return write(rows, {});
  return fromMatrix(role, { rows: [...rows.keys()], columns: [...(rows[0] ?? []).keys()], values: rows as number[][] });
}

function fromRecords(records: Record<string, unknown>[]): Csv {
  const names = new Set<string>();
  for (const record of records) for (const name of Object.keys(record)) names.add(name);
  const header = [...names];
  return write([header, ...records.map((record) => header.map((name) => record[name]))], { header: 'yes' });
}

export function toCsv(role: string, data: Tabular): Csv {
  if ('rows' in data) return fromMatrix(role, data);
  const entries: readonly unknown[] = data;
  const [first] = entries;
  if (Array.isArray(first) || ArrayBuffer.isView(first)) {
    return fromRows(
      role,
      (entries as ArrayLike<unknown>[]).map((row) => Array.from(row)),
    );
  }
  if (typeof first === 'object' && first !== null) return fromRecords(entries as Record<string, unknown>[]);
  return write(
    entries.map((cell) => [cell]),
    { header: 'no' },
  );
}
