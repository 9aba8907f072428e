import { messageOf } from '../engine/error.ts';
import { create } from '../common/dom.ts';
import { camelCased } from '../package/names.ts';
import { Changes, type Inputs } from './inputs.ts';
import { answer, type Change, dataRoles, greeting, type Result, toQuery } from '../common/messages.ts';

const stateAttributes = ['view', 'dataset', 'theme', 'hide'];

const style = `
  :host { display: block; position: relative; height: 720px; }
  :host([hidden]) { display: none; }
  iframe { display: block; width: 100%; height: 100%; border: 0; border-radius: inherit; }
  p { position: absolute; inset: 0; margin: 0; padding: 2em; background: Canvas; color: CanvasText; }
`;

/** SDL takes a whole window for itself, so each demo lives in a frame of its own. */
class DemoElement extends HTMLElement {
  static readonly observedAttributes = [...stateAttributes, 'settings', ...dataRoles];
  static page: URL;

  /** The detail of the last `result` event. */
  result: Result | undefined;

  readonly #frame = create('iframe', { allow: 'clipboard-read; clipboard-write' });
  readonly #problem = create('p', { role: 'alert', hidden: true });
  readonly #sight = new IntersectionObserver(this.#loadIfSeen.bind(this), { rootMargin: '200px' });
  readonly #changes = new Changes();
  #port: MessagePort | undefined;
  #onPort: (() => void) | undefined;
  #lastSent: Promise<unknown> = Promise.resolve();
  #dataOutdated = false;

  constructor() {
    super();
    this.attachShadow({ mode: 'open' }).append(create('style', {}, style), this.#frame, this.#problem);
  }

  connectedCallback(): void {
    this.#frame.title = this.getAttribute('label') ?? 'Kindling demo';
    this.#frame.tabIndex = -1;
    addEventListener('message', this.#greet);
    this.#sight.observe(this);
  }

  disconnectedCallback(): void {
    removeEventListener('message', this.#greet);
    this.#sight.disconnect();
    this.#frame.removeAttribute('src');
    this.#port = undefined;
  }

  attributeChangedCallback(name: string, before: string | null, value: string | null): void {
    if (!this.#frame.src || value === before) return;
    if (dataRoles.includes(name)) this.#sendData();
    else void this.#send(() => ({ query: toQuery(this.#parameters([name])), inputs: [] }));
  }

  /** Changes what `inputs` names and leaves the rest. It may be called before the demo has loaded. */
  setInputs(inputs: Inputs): Promise<void> {
    return this.#send(() => this.#changes.from(inputs));
  }

  #parameters(names: string[]): URLSearchParams {
    const parameters = new URLSearchParams(names.includes('settings') ? (this.getAttribute('settings') ?? '') : '');
    for (const name of names.filter((candidate) => stateAttributes.includes(candidate))) {
      const value = this.getAttribute(name);
      if (value !== null || names.length === 1) parameters.set(name, value ?? '');
    }
    return parameters;
  }

  #loadIfSeen(entries: IntersectionObserverEntry[]): void {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    this.#sight.disconnect();
    const parameters = this.#parameters([...stateAttributes, 'settings']);
    if (dataRoles.some((role) => this.hasAttribute(role))) {
      parameters.set('dataset', 'own');
      this.#sendData();
    }
    this.#frame.removeAttribute('tabindex');
    this.#frame.src = new URL(`?${toQuery(parameters)}`, DemoElement.page).href;
  }

  /** This page fetches the data, not the frame, so that files behind a course site's log-in work without CORS. */
  #sendData(): void {
    if (this.#dataOutdated) return; // Several attributes that change together are sent together.
    this.#dataOutdated = true;
    this.#send(() => {
      this.#dataOutdated = false;
      const roles = dataRoles.filter((role) => this.hasAttribute(role));
      return this.#changes.from(
        Object.fromEntries(roles.map((role) => [role, new URL(this.getAttribute(role) ?? '', this.baseURI)])),
      );
    }).then(
      () => (this.#problem.hidden = true),
      (error: unknown) => {
        Object.assign(this.#problem, { textContent: messageOf(error), hidden: false });
        this.dispatchEvent(new ErrorEvent('error', { error, message: messageOf(error) }));
      },
    );
  }

  /** Changes reach the demo in the order in which they were made, however long their data takes. */
  #send(make: () => Change | Promise<Change>): Promise<void> {
    const sent = this.#lastSent.then(make).then(async (change) => {
      if (!this.#port) await new Promise<void>((resolve) => (this.#onPort = resolve));
      this.#port?.postMessage(change);
    });
    this.#lastSent = sent.catch(() => undefined);
    return sent;
  }

  readonly #greet = ({ source, origin, data }: MessageEvent): void => {
    const demoWindow = this.#frame.contentWindow;
    if (data !== greeting || !demoWindow || source !== demoWindow) return;
    // A page from file://, or one in a sandbox, has an origin that cannot be named.
    if (origin !== DemoElement.page.origin && origin !== 'null') return;
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = (event: MessageEvent<Result>) => {
      this.result = camelCased(event.data) as Result;
      this.dispatchEvent(new CustomEvent('result', { detail: this.result, bubbles: true }));
    };
    demoWindow.postMessage(answer, origin === 'null' ? '*' : origin, [port2]);
    this.#port = port1;
    this.#onPort?.();
  };
}

export function defineDemoElement(page: URL): void {
  DemoElement.page = page;
  customElements.define('kindling-demo', DemoElement);
}
