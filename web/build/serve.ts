import { parseArgs } from 'node:util';

import { preview } from 'vite';

import { root, site } from './paths.ts';

const { values } = parseArgs({
  options: { port: { type: 'string' }, open: { type: 'boolean', default: true } },
  allowNegative: true,
});
const server = await preview({
  root,
  configFile: false,
  appType: 'mpa',
  build: { outDir: site },
  preview: { host: '127.0.0.1', port: Number(values.port ?? 8080), strictPort: 'port' in values, open: values.open },
});
const address = server.resolvedUrls?.local[0];
console.log(`The demo is at ${address} and the lesson at ${address}lesson/. Ctrl+C stops the server.`);
