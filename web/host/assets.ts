import { download } from '../engine/download.ts';
import { messageOf } from '../engine/error.ts';
import type { Platform, CallDemo } from './demo.ts';
import { byId } from '../common/dom.ts';

let addresses: Map<string, string> | undefined;

/** The build lists each asset's address in the page: a file beside it, or in the single file a `data:` URL. */
function addressOf(path: string): string | undefined {
  addresses ??= new Map(JSON.parse(byId('assets', HTMLScriptElement).text) as [string, string][]);
  return addresses.get(path);
}

export async function fetchAsset(path: string): Promise<Response> {
  const address = addressOf(path);
  if (address === undefined) throw new Error(`This build has no ${path}.`);
  return download(address);
}

export function assetCalls(callDemo: CallDemo): Pick<Platform, 'hasAsset' | 'readAsset'> {
  return {
    hasAsset: (path) => addressOf(path) !== undefined,
    readAsset(path) {
      fetchAsset(path)
        .then((response) => response.arrayBuffer())
        .then(
          (buffer) => callDemo((demo) => demo.assetRead(path, new Uint8Array(buffer))),
          (error: unknown) => callDemo((demo) => demo.assetFailed(path, messageOf(error))),
        );
    },
  };
}
