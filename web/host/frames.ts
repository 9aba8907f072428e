import type { Demo } from './demo.ts';
import { showFailure } from './splash.ts';

interface Observers {
  afterFrame(): void;
  /** For work that is too slow for every frame. Called now and then while frames run, and always after the last. */
  publish(): void;
}

const millisecondsBetweenPublishing = 200;

/** A tap takes ImGui this many frames at most to act on. */
const framesToActOnTap = 5;

/** Draws frames for as long as the demo wants them, and none after that. */
export class Frames {
  readonly #canvas: HTMLCanvasElement;
  readonly #demo: Demo;
  readonly #observers: Observers;
  #size = { width: 0, height: 0 };
  #requested = false;
  #published = -Infinity;

  constructor(canvas: HTMLCanvasElement, demo: Demo, observers: Observers) {
    this.#canvas = canvas;
    this.#demo = demo;
    this.#observers = observers;
    this.#followSize();
  }

  readonly wake = (): void => {
    if (this.#requested) return;
    this.#requested = true;
    this.#canvas.toggleAttribute('data-drawing', true);
    requestAnimationFrame(() => {
      this.#requested = false;
      this.#draw();
    });
  };

  /** Safari opens its keyboard, a file chooser or the clipboard only from inside the event of a tap. */
  drawNow(): void {
    for (let frame = 0; frame < framesToActOnTap; frame++) this.#draw();
  }

  #draw(): void {
    const { width, height } = this.#size;
    try {
      if (width > 0 && height > 0 && this.#demo.tick(width, height, devicePixelRatio)) this.wake();
      this.#observers.afterFrame();
      if (this.#requested && performance.now() - this.#published < millisecondsBetweenPublishing) return;
      this.#observers.publish();
      this.#published = performance.now();
      this.#canvas.toggleAttribute('data-drawing', this.#requested);
    } catch (error) {
      showFailure(error);
    }
  }

  /** The picture is sharp only if it has exactly as many pixels as the screen gives the canvas. */
  #followSize(): void {
    const exact = 'devicePixelContentBoxSize' in ResizeObserverEntry.prototype; // Safari lacks it.
    const observer = new ResizeObserver(([entry]) => {
      if (!entry) return;
      const box = exact ? entry.devicePixelContentBoxSize[0] : undefined;
      // Where a pixel ratio is emulated, the box is in the real screen's pixels and of no use.
      const pixels = (length: number, snapped = NaN) =>
        Math.abs(snapped - length * devicePixelRatio) <= 1 ? snapped : Math.round(length * devicePixelRatio);
      this.#size = {
        width: pixels(entry.contentRect.width, box?.inlineSize),
        height: pixels(entry.contentRect.height, box?.blockSize),
      };
      this.#draw();
      this.wake();
    });
    const observeAtThisRatio = () => {
      observer.disconnect();
      observer.observe(this.#canvas, { box: exact ? 'device-pixel-content-box' : 'content-box' });
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', observeAtThisRatio, {
        once: true,
      });
    };
    observeAtThisRatio();
  }
}
