// Modules that web/build supplies while it bundles.

declare module 'built:engine-loader' {
  const load: import('./instantiate.ts').Loader<import('./instantiate.ts').Engine>;
  export default load;
}

declare module 'built:demo-loader' {
  const load: import('./instantiate.ts').Loader<import('../host/demo.ts').DemoModule>;
  export default load;
}

/** The bundled text of web/package/worker.ts. */
declare module 'built:worker-source' {
  const source: string;
  export default source;
}

/** For each task, its inputs with the prefix of their reading options. */
declare module 'built:task-inputs' {
  const inputs: Record<string, Record<string, string> | undefined>;
  export default inputs;
}

/** `threads-browser.ts` or `threads-node.ts`. */
declare module 'built:threads' {
  export const threads: () => import('./pool.ts').Threads;
}
