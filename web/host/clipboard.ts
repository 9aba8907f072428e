import type { Platform, CallDemo } from './demo.ts';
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

/** `callWithOwnData` is for text that will be taken as data, and not typed into a field. */
export function clipboardCalls(
  callDemo: CallDemo,
  callWithOwnData: CallDemo,
): Pick<Platform, 'copyText' | 'readClipboard'> {
  function paste(text: string) {
    callDemo((demo) => (demo.editingText() ? callDemo : callWithOwnData)(() => demo.paste(text)));
  }

  async function read() {
    try {
      paste(await navigator.clipboard.readText());
    } catch {
      callDemo((demo) =>
        demo.notify('The browser kept the clipboard from this page. Press Ctrl+V, or Cmd+V on a Mac.'),
      );
    }
  }

  document.addEventListener('paste', (event) => {
    if (!event.clipboardData || document.activeElement?.matches('#mirror input, dialog *')) return;
    event.preventDefault();
    // A spreadsheet offers its cells as a picture too, so text comes first.
    const text = event.clipboardData.getData('text/plain');
    if (text) paste(text);
    else void openFiles([...event.clipboardData.files], callWithOwnData);
  });
  return { copyText: (text) => void copy(text), readClipboard: () => void read() };
}
