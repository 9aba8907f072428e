import { answer, type Change, greeting, type Result } from '../common/messages.ts';
import type { CallDemo } from './demo.ts';

/** The page around the demo's frame. */
export class Embedder {
  readonly #callDemo: CallDemo;
  #port: MessagePort | undefined;
  #lastResult: Result | undefined;
  #visitorHasData = false;

  constructor(callDemo: CallDemo) {
    this.#callDemo = callDemo;
  }

  connect(): void {
    addEventListener('message', ({ source, data, ports: [port] }) => {
      if (source !== window.parent || data !== answer || !port) return;
      this.#port = port;
      port.onmessage = ({ data: { query, inputs } }: MessageEvent<Change>) => {
        this.#callDemo((demo) => {
          if (inputs.length > 0) demo.useData(inputs);
          demo.apply(query);
        });
      };
      if (this.#lastResult !== undefined) this.sendResult(this.#lastResult);
    });
    window.parent.postMessage(greeting, '*');
  }

  /** From now on, only results on the samples are passed out in full. */
  keepResultsPrivate(): void {
    this.#visitorHasData = true;
  }

  sendResult(result: Result): void {
    this.#lastResult = result;
    const withheld = this.#visitorHasData && result.dataset === 'own';
    this.#port?.postMessage(withheld ? { ...result, report: null } : result);
  }
}
