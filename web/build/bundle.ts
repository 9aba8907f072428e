import { join } from 'node:path';

import { build, type BuildOptions, type Plugin } from 'esbuild';

import { readText, wasm, web } from './paths.ts';

/** Serves the modules that web/engine/generated.d.ts declares. */
function builtModules(modules: Record<string, string>): Plugin {
  return {
    name: 'built',
    setup(plugin) {
      plugin.onResolve({ filter: /^built:/ }, ({ path }) => ({
        path: path.slice('built:'.length),
        namespace: 'built',
      }));
      plugin.onLoad({ filter: /.*/, namespace: 'built' }, ({ path }) => ({
        contents: modules[path] ?? readText(wasm, `kindling-${path.replace('-loader', '')}.js`),
        resolveDir: web,
      }));
    },
  };
}

/** The text of one script or style sheet that holds `entry` and all that it imports. */
export async function bundle(entry: string, options: BuildOptions = {}, modules: Record<string, string> = {}) {
  const { outputFiles } = await build({
    entryPoints: [join(web, entry)],
    bundle: true,
    minify: true,
    target: 'es2022',
    plugins: [builtModules(modules)],
    ...options,
    write: false,
  });
  return outputFiles.map((file) => file.text).join('');
}
