// Runs the commands that the help and the manual show. Those on public data sets run when DATA names their folder.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { root, workspace } from './workspace.mjs';

const { run } = workspace();
const pages = [
  'README.md',
  ...readdirSync(join(root, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

function commandsUnder(command) {
  const listing = run(`${command} --help`).split('SUBCOMMANDS:')[1];
  if (!listing) return [command];
  return [...listing.matchAll(/^ {2}([a-z]+) /gm)].flatMap(([, name]) => commandsUnder(`${command} ${name}`));
}

test("each command's example runs", () => {
  run('kindling samples');
  const commands = commandsUnder('kindling').filter((command) => command !== 'kindling samples');
  assert.ok(commands.includes('kindling evaluate transfer'));
  for (const command of commands) {
    const [, example] = run(`${command} --help`).match(/Example:\n +(.*)/);
    assert.ok(example.startsWith(command), example);
    assert.notEqual(run(example), '', example);
  }
});

for (const page of pages) {
  const text = readFileSync(join(root, page), 'utf8');
  const scripts = [...text.matchAll(/^```sh\n(.*?)^```/gms)]
    .map(([, script]) => script)
    .filter((script) => /^kindling /m.test(script) && (process.env.DATA || !script.includes('$DATA')));
  if (scripts.length > 0) test(`the commands of ${page} run`, () => scripts.forEach(run));

  test(`the links of ${page} lead somewhere`, () => {
    const targets = [...text.matchAll(/\]\((?!https?:)([^)#]+)/g)].map(([, target]) => target);
    assert.deepEqual(
      targets.filter((target) => !existsSync(join(root, dirname(page), target))),
      [],
    );
  });
}
