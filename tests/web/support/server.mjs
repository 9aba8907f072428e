import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';

import { site } from './project.mjs';

/** As plain a host as a course site: it does not even know the type of .wasm. */
const types = { '.html': 'text/html; charset=utf-8', '.js': 'text/javascript' };

/** Serves `folder` on a loopback port of its own, which makes it an origin of its own. */
export async function serve(folder, { base = '/', cors = false } = {}) {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, 'http://127.0.0.1').pathname.replace(/\/$/, '/index.html');
    const body = path.startsWith(base) && (await readFile(join(folder, path.slice(base.length))).catch(() => false));
    response.setHeader('Content-Type', types[extname(path)] ?? 'application/octet-stream');
    if (cors) response.setHeader('Access-Control-Allow-Origin', '*');
    response.writeHead(body ? 200 : 404).end(body || '');
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${server.address().port}${base}`;
}

/** Always under a sub-path, as on GitHub Pages. */
export const serveSite = (options) => serve(site, { base: '/courses/kindling/', ...options });
