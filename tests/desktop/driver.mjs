// Drives kindling-desktop on a private X server with real pointer and key events, and reads the page from its mirror.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('../..', import.meta.url));
const program = (name) => join(root, 'build/native/bin', name);

export const sample = (path) => join(root, 'assets/samples', path);

/** The command line, which is the oracle for the numbers on the screen. */
export const kindling = (...words) =>
  execFileSync(program('kindling'), words, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'ignore'] });

export async function startDisplay() {
  const server = spawn('Xvfb', ['-displayfd', '1', '-noreset', '-screen', '0', '1500x1400x24'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [number] = await once(server.stdout, 'data');
  return { name: `:${String(number).trim()}`, stop: () => server.kill() };
}

/** Opens the program for one test. Its file dialogs are a stand-in for zenity that answers with `answerDialog`. */
export async function open(test, display, words = []) {
  const folder = mkdtempSync(join(tmpdir(), 'kindling-desktop-'));
  const path = (name) => join(folder, name);
  writeFileSync(path('zenity'), '#!/bin/sh\ncat "$(dirname "$0")/answer"\n', { mode: 0o755 });
  const env = {
    ...process.env,
    DISPLAY: display.name,
    SDL_VIDEODRIVER: 'x11',
    GTK_THEME: 'Adwaita',
    PATH: `${folder}:${process.env.PATH}`,
  };
  const xdotool = (...commands) => execFileSync('xdotool', commands.map(String), { env, encoding: 'utf8' }).trim();
  const options = ['--size', '1400x1300', '--scale', '1', '--mirror', path('mirror.json')];
  const child = spawn(program('kindling-desktop'), [...options, ...words], { env, stdio: 'inherit' });
  const exited = once(child, 'exit');
  test.after(async () => {
    child.kill();
    const [status] = await exited;
    rmSync(folder, { recursive: true });
    assert.equal(status, 0);
  });

  /** Waits until nothing is busy and `check` passes on the page. Gives what `check` returns. */
  async function until(check) {
    for (const deadline = Date.now() + 40_000; ; await sleep(50)) {
      try {
        assert.ok(existsSync(path('mirror.json')), 'no frame was drawn');
        const page = JSON.parse(readFileSync(path('mirror.json'), 'utf8'));
        assert.equal(page.busy, false);
        const node = (id) => page.nodes.find((entry) => entry.id === id) ?? assert.fail(`the page has no ${id}`);
        return check(node, page);
      } catch (error) {
        if (Date.now() > deadline || child.exitCode !== null) throw error;
      }
    }
  }

  await until(() => {});
  const window = xdotool('search', '--name', '^Kindling$');
  xdotool('windowfocus', window);
  return {
    path,
    until,
    keys: (...keys) => xdotool('key', '--delay', 60, ...keys),
    type: (text) => xdotool('type', '--delay', 40, text),
    answerDialog: (file) => writeFileSync(path('answer'), `${file}\n`),
    /** At the given shares of the node's width and height. */
    async click(id, across = 0.5, down = 0.5) {
      const [x, y, width, height] = await until((node) => node(id).rect);
      xdotool(
        'mousemove',
        '--window',
        window,
        Math.round(x + across * width),
        Math.round(y + down * height),
        'click',
        1,
      );
    },
  };
}
