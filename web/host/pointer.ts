// SDL listens for the mouse and for touch on the canvas. The listeners here run before and after it.
import { byId } from '../common/dom.ts';
import type { Frames } from './frames.ts';

const touches = ['touchstart', 'touchmove', 'touchend', 'touchcancel'];

export function sharePointer(frames: Frames, framed: boolean): void {
  const stage = byId('stage', HTMLElement);
  const canvas = byId('canvas', HTMLCanvasElement);

  // In a frame, the wheel and swipes scroll the outer page until the demo is clicked. A tap still arrives, as a click.
  const beforeSdl = (event: Event) => {
    const zooming = event instanceof WheelEvent && event.ctrlKey;
    if (zooming || (framed && !stage.matches(':focus-within'))) event.stopPropagation();
  };
  for (const type of ['wheel', ...touches]) stage.addEventListener(type, beforeSdl, { capture: true, passive: true });

  for (const type of ['mousemove', 'mousedown', 'mouseenter', 'mouseleave', 'wheel', ...touches]) {
    canvas.addEventListener(type, frames.wake, { passive: true });
  }
  document.addEventListener('mouseup', frames.wake);
  addEventListener('blur', frames.wake);
  canvas.addEventListener('touchend', () => {
    // SDL cancels the click that would have moved the focus.
    if (!stage.matches(':focus-within')) canvas.focus({ preventScroll: true });
    frames.drawNow();
  });
}
