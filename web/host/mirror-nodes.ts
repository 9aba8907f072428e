// The HTML for each kind of node in `App::mirror`. All text goes in as text.
import { create } from '../common/dom.ts';

export interface MirrorNode {
  kind: string;
  label: string;
  rect: number[];
  id?: string;
  value?: string;
  focused?: boolean;
  level?: number;
  columns?: string[];
  rows?: string[][];
  options?: string[];
  low?: number;
  high?: number;
  step?: number;
}

export type Control = HTMLButtonElement | HTMLInputElement | HTMLSelectElement;

export interface Rendered {
  element: HTMLElement;
  control?: Control;
}

function table({ label, columns = [], rows = [] }: MirrorNode): HTMLElement {
  const header = create('tr', {}, ...columns.map((name) => create('th', { scope: 'col' }, name)));
  const body = rows.map((row) => create('tr', {}, ...row.map((cell) => create('td', {}, cell))));
  return create('table', {}, create('caption', {}, label), create('thead', {}, header), create('tbody', {}, ...body));
}

function controlFor({ kind, label, options = [], low = 0, high = 1, step = 0 }: MirrorNode): Control | undefined {
  switch (kind) {
    case 'button':
    case 'toggle':
    case 'option':
      return create('button', { type: 'button' }, label);
    case 'field':
      return create('input');
    case 'select':
      return create('select', {}, ...options.map((option) => new Option(option, option)));
    case 'slider':
      return create('input', { type: 'number', min: `${low}`, max: `${high}`, step: step > 0 ? `${step}` : 'any' });
    default:
      return undefined;
  }
}

function content(node: MirrorNode): HTMLElement {
  switch (node.kind) {
    case 'heading':
      return create(`h${node.level ?? 2}` as 'h2', {}, node.label);
    case 'table':
      return table(node);
    case 'code':
      return create('pre', {}, node.label);
    case 'figure':
      return create('figure', {}, create('figcaption', {}, node.label), node.value ?? '');
    default:
      return create('p', { className: node.kind }, node.label);
  }
}

export function render(node: MirrorNode): Rendered {
  const control = controlFor(node);
  if (!control) return { element: content(node) };
  return {
    control,
    element: control instanceof HTMLButtonElement ? control : create('label', {}, node.label, control),
  };
}

export function showValue(control: Control, { kind, value = '' }: MirrorNode): void {
  if (kind === 'toggle' || kind === 'option') control.setAttribute('aria-pressed', value);
  else if (kind !== 'button' && control !== document.activeElement) control.value = value;
}
