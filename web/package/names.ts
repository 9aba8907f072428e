// The engine spells options in kebab-case and results in snake_case. JavaScript has camelCase for both.

export function camelCase(name: string): string {
  return name.replace(/[-_](.)/g, (_, letter: string) => letter.toUpperCase());
}

export function kebabCase(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

/** Members that list the names of options or of columns. */
const listsOfNames = ['tuned', 'measures'];

export function camelCased(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(camelCased);
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => [
      camelCase(key),
      listsOfNames.includes(key) ? (member as string[]).map(camelCase) : camelCased(member),
    ]),
  );
}
