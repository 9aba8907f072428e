import load from 'built:engine-loader';

import { type Port, serveJobs } from '../engine/serve.ts';

/** threads-node.ts declares this ahead of the script. */
declare const parentPort: Port | undefined;

serveJobs(load, typeof parentPort === 'undefined' ? (self as Port) : parentPort);
