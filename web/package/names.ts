// The engine spells options in kebab-case and results in snake_case. JavaScript has camelCase for both.

export function camelCase(name: string): string {
  return name.replace(/[-_](.)/g, (_, letter: string) => letter.toUpperCase());
}

export function kebabCase(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

/** Members of a report whose keys are the user's own column names. */
const verbatim = ['preview'];

/** Members that list the names of options or of columns. */
const listsOfNames = ['tuned', 'measures'];

/** `names` remembers each key's spelling, since a table has the same keys in every row. */
export function camelCased(value: unknown, names = new Map<string, string>()): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((member) => camelCased(member, names));
  const members = value as Record<string, unknown>;
  const renamed: Record<string, unknown> = {};
  for (const key in members) {
    let name = names.get(key);
    if (name === undefined) names.set(key, (name = camelCase(key)));
    const member = members[key];
    if (typeof member !== 'object' || verbatim.includes(key)) renamed[name] = member;
    else renamed[name] = listsOfNames.includes(key) ? (member as string[]).map(camelCase) : camelCased(member, names);
  }
  return renamed;
}
