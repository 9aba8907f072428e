// SDL listens for keys on #stage. The listeners here run before it, and decide which it gets.
import type { CallDemo } from './demo.ts';
import { byId } from '../common/dom.ts';
import type { Frames } from './frames.ts';

const editingShortcuts = /^([acxyz]|Arrow.*|Backspace|Delete|Home|End|Control|Meta|Shift|Alt)$/i;

/** Reload, zoom, find, history, paste and the like. */
function belongsToBrowser({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  if (/^F\d+$/.test(key) || (altKey && !/Mac/.test(navigator.userAgent) && key.startsWith('Arrow'))) return true;
  return (ctrlKey || metaKey) && !editingShortcuts.test(key);
}

export function shareKeys(frames: Frames, framed: boolean): void {
  const stage = byId('stage', HTMLElement);
  const canvas = byId('canvas', HTMLCanvasElement);
  const entry = byId('enter-demo', HTMLButtonElement);
  let previousKey = '';

  const beforeSdl = (event: KeyboardEvent) => {
    // Tab goes round within the demo, so there has to be another way out.
    const leaving = event.key === 'Escape' && previousKey === 'Escape';
    previousKey = leaving ? '' : event.key;
    if (leaving) entry.focus();
    if (leaving || event.isComposing || belongsToBrowser(event)) event.stopPropagation();
    else if (/^(Page(Up|Down)|Home|End)$/.test(event.key)) event.preventDefault(); // They would scroll an outer page.
  };
  stage.addEventListener('keydown', beforeSdl, { capture: true });
  stage.addEventListener('pointerdown', () => (previousKey = ''));
  stage.addEventListener('keydown', ({ key, code, metaKey }) => {
    // A Mac reports no release of a key that was pressed with Cmd.
    if (metaKey && !/^(Meta|Shift|Alt|Control)$/.test(key))
      stage.dispatchEvent(new KeyboardEvent('keyup', { key, code }));
  });
  for (const type of ['keydown', 'keyup', 'focusin', 'focusout']) stage.addEventListener(type, frames.wake);

  entry.addEventListener('click', () => canvas.focus());
  if (!framed) canvas.focus();
}

/** Kept in the hidden field, since a phone reports Backspace only when there is something to erase. */
const padding = ' '.repeat(64);

/**
 * Phones and input methods type only into a real field. Returns a function that moves the focus to a hidden one
 * while the demo edits text.
 */
export function followTextField(callDemo: CallDemo): (editing: boolean) => void {
  const canvas = byId('canvas', HTMLCanvasElement);
  const field = byId('typing', HTMLInputElement);
  let before: string[] = [];

  field.addEventListener('focus', () => {
    field.value = padding;
    before = Array.from(padding);
  });
  field.addEventListener('input', () => {
    const now = Array.from(field.value);
    let same = 0;
    while (same < before.length && before[same] === now[same]) same++;
    const erased = before.length - same;
    before = now;
    callDemo((demo) => demo.type(erased, now.slice(same).join('')));
  });
  field.addEventListener('keydown', ({ key, code }) => {
    // Android's keys have no code, without which SDL drops them.
    if (key === 'Enter' && code === '') callDemo((demo) => demo.pressEnter());
  });
  // The browser then scrolls the right place into sight above a phone's keyboard, and puts an input method's list there.
  canvas.addEventListener('pointerdown', ({ offsetX, offsetY }) => {
    Object.assign(field.style, { left: `${offsetX}px`, top: `${offsetY}px` });
  });

  return (editing) => {
    const [from, to] = editing ? [canvas, field] : [field, canvas];
    if (document.activeElement === from && document.hasFocus()) to.focus({ preventScroll: true });
  };
}
