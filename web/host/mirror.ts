import type { CallDemo } from './demo.ts';
import { byId } from '../common/dom.ts';
import { type MirrorNode, render, type Rendered, showValue } from './mirror-nodes.ts';

interface Picture {
  view: string;
  busy: boolean;
  nodes: MirrorNode[];
}

/** All that `render` depends on. A node keeps its element, and so a screen reader its place, while this is the same. */
function identity(node: MirrorNode): string {
  return JSON.stringify({ ...node, rect: 0, focused: 0, value: node.kind === 'figure' && node.value });
}

/** The canvas once more as real HTML, for screen readers and for anyone who would rather have text. */
export class Mirror {
  readonly #root = byId('mirror', HTMLElement);
  readonly #switch = byId('show-text', HTMLButtonElement);
  readonly #callDemo: CallDemo;
  #rendered = new Map<string, Rendered>();

  constructor(callDemo: CallDemo) {
    this.#callDemo = callDemo;
    this.#switch.addEventListener('click', () => {
      this.#switch.ariaPressed = String(document.body.classList.toggle('as-text'));
      this.#setTabStops();
    });
  }

  get empty(): boolean {
    return this.#rendered.size === 0;
  }

  show(json: string): void {
    const { view, busy, nodes } = JSON.parse(json) as Picture;
    const rendered = new Map<string, Rendered>();
    for (const node of nodes) {
      let key = identity(node);
      while (rendered.has(key)) key += '+';
      const part = this.#rendered.get(key) ?? this.#make(node);
      part.element.dataset.rect = node.rect.join(' ');
      part.element.toggleAttribute('data-focused', node.focused === true);
      if (part.control) showValue(part.control, node);
      rendered.set(key, part);
    }
    for (const [key, { element }] of this.#rendered) if (!rendered.has(key)) element.remove();
    this.#rendered = rendered;
    this.#arrange();
    this.#setTabStops();
    this.#root.dataset.view = view;
    this.#root.setAttribute('aria-busy', String(busy));
    if (!busy) this.#announce(nodes);
  }

  #make(node: MirrorNode): Rendered {
    const { element, control } = render(node);
    const { id } = node;
    if (id) {
      element.dataset.id = id;
      element.addEventListener('focusin', () => this.#callDemo((demo) => demo.reveal(id)));
      const button = control instanceof HTMLButtonElement;
      control?.addEventListener(button ? 'click' : 'change', () => {
        const value = button ? String(control.getAttribute('aria-pressed') !== 'true') : control.value;
        this.#callDemo((demo) => demo.operate(id, value));
      });
    }
    return { element, control };
  }

  /** Moves only what is out of place, since moving an element takes the focus from it. */
  #arrange(): void {
    let next = this.#root.firstElementChild;
    for (const { element } of this.#rendered.values()) {
      if (element === next) next = next.nextElementSibling;
      else this.#root.insertBefore(element, next);
    }
  }

  /** Screen readers reach every control anyway. Tab should not stop at those that cannot be seen. */
  #setTabStops(): void {
    const tabIndex = this.#switch.ariaPressed === 'true' ? 0 : -1;
    for (const { control } of this.#rendered.values()) if (control) control.tabIndex = tabIndex;
  }

  #announce(nodes: MirrorNode[]): void {
    const announcer = byId('announcer', HTMLElement);
    const news = nodes.flatMap(({ kind, label, value, focused }) => {
      if (focused) return [`${label}, ${kind} ${value ?? ''}.`]; // The canvas cannot say where its own focus is.
      return kind === 'status' || kind === 'alert' ? [label] : [];
    });
    if (announcer.textContent !== news.join(' ')) announcer.textContent = news.join(' ');
  }
}
