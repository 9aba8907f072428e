// The results are printed as Markdown, a row at a time.

export function table(title, columns) {
  console.log(`\n### ${title}\n\n| ${columns.join(' | ')} |\n|${'---|'.repeat(columns.length)}`);
  return (...cells) => console.log(`| ${columns.map((_, index) => cells[index] ?? '').join(' | ')} |`);
}

const figures = (value, digits) => Number(value.toPrecision(digits)).toLocaleString('en');

export const time = ({ seconds }) => (seconds < 1 ? `${figures(1000 * seconds, 2)} ms` : `${figures(seconds, 3)} s`);
export const memory = ({ megabytes }) => `${megabytes.toLocaleString('en')} MB`;
export const ratio = (slower, faster) => `${figures(slower.seconds / faster.seconds, 2)}x`;
