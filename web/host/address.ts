import { dataRoles, fetchInput, toQuery } from '../common/messages.ts';
import type { Input } from '../engine/protocol.ts';
import { create } from '../common/dom.ts';

/** The demo's state in the page's address, with the addresses of a teacher's own data. */
export class Address {
  readonly #given = new URLSearchParams(location.search);
  #data = [...this.#given].filter(([name]) => dataRoles.includes(name));
  #unpublished: string | undefined;

  get theme(): string {
    return this.#given.get('theme') ?? '';
  }

  get firstQuery(): string {
    const state = [...this.#given].filter(([name]) => !dataRoles.includes(name));
    const query = new URLSearchParams(state);
    if (this.#data.length > 0) query.set('dataset', 'own');
    return toQuery(query);
  }

  fetchData(): Promise<Input[]> {
    return Promise.all(this.#data.map(([role, url]) => fetchInput(role, url)));
  }

  /** The visitor has brought files of their own, so these addresses no longer say what is on show. */
  forgetData(): void {
    this.#data = [];
  }

  change(query: string): void {
    this.#unpublished = query;
  }

  /** Kept apart from `change` because browsers limit how often the address may be replaced. */
  publish(): void {
    if (this.#unpublished === undefined) return;
    history.replaceState(null, '', this.#withQuery(this.#unpublished));
    this.#unpublished = undefined;
  }

  /** A path on this computer is of no use to anyone else. */
  link(query: string): string {
    return location.protocol.startsWith('http') ? this.#withQuery(query) : '';
  }

  embedSnippet(query: string): string {
    const src = this.link(query);
    if (!src) return '';
    const frame = create('iframe', { src, title: 'Kindling', width: '100%', height: '720', allow: 'clipboard-write' });
    frame.setAttribute('loading', 'lazy');
    frame.setAttribute('style', 'border: 0');
    return frame.outerHTML;
  }

  #withQuery(query: string): string {
    const url = new URL(location.href);
    const state = new URLSearchParams(query);
    // The demo says nothing of data that is not a sample, so what the address said of it is kept.
    if (this.#data.length > 0 && !state.has('dataset')) {
      const kept = [...this.#given].filter(([name]) => !state.has(name) && name !== 'theme');
      for (const [name, value] of kept) state.append(name, value);
    }
    url.search = toQuery(state);
    return url.href;
  }
}
