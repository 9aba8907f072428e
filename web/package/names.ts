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

export function camelCased(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(camelCased);
  if (typeof value !== 'object' || value === null) return value;
  const renamed: Record<string, unknown> = {};
  for (const [key, member] of Object.entries(value)) {
    if (verbatim.includes(key)) renamed[key] = member;
    else if (listsOfNames.includes(key)) renamed[key] = (member as string[]).map(camelCase);
    else renamed[camelCase(key)] = camelCased(member);
  }
  return renamed;
}
