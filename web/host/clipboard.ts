import type { Platform, Tell } from './demo.ts';
import { byId } from '../common/dom.ts';
import { openFiles } from './files.ts';

/** A frame may be refused the clipboard, and a page on plain HTTP has none. The user can still copy by hand. */
async function copy(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    const field = byId('text-to-copy', HTMLTextAreaElement);
    field.value = text;
    byId('copy-by-hand', HTMLDialogElement).showModal();
    field.select();
  }
}

/** `tellOwnData` is for text that will be taken as data, and not typed into a field. */
export function clipboardCalls(tell: Tell, tellOwnData: Tell): Pick<Platform, 'copyText' | 'readClipboard'> {
  function paste(text: string) {
    tell((demo) => (demo.editingText() ? tell : tellOwnData)(() => demo.paste(text)));
  }

  async function read() {
    try {
      paste(await navigator.clipboard.readText());
    } catch {
      tell((demo) => demo.notify('The browser kept the clipboard from this page. Press Ctrl+V, or Cmd+V on a Mac.'));
    }
  }

  document.addEventListener('paste', (event) => {
    if (!event.clipboardData || document.activeElement?.matches('#mirror input, dialog *')) return;
    event.preventDefault();
    // A spreadsheet offers its cells as a picture too, so text comes first.
    const text = event.clipboardData.getData('text/plain');
    if (text) paste(text);
    else void openFiles([...event.clipboardData.files], tellOwnData);
  });
  return { copyText: (text) => void copy(text), readClipboard: () => void read() };
}
