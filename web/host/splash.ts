// What covers the canvas until there is something on it, or when there cannot be.
import { messageOf } from '../engine/error.ts';
import { byId } from '../common/dom.ts';

type Splash = 'loading' | 'no-webgl' | 'failed' | 'gone';

export function showSplash(state: Splash): void {
  const { dataset } = byId('splash', HTMLElement);
  if (dataset.state !== 'failed') dataset.state = state; // The demo may still draw, but the message must stay.
}

export function showFailure(error: unknown): void {
  console.error(error);
  const outdated = error instanceof WebAssembly.CompileError;
  byId('failure', HTMLElement).textContent = outdated
    ? 'This browser cannot run it. It needs WebAssembly with SIMD: try a recent Chrome, Firefox or Safari.'
    : messageOf(error);
  showSplash('failed');
}
