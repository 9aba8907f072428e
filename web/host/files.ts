import { messageOf } from '../engine/error.ts';
import type { Platform, CallDemo } from './demo.ts';
import { byId, create } from '../common/dom.ts';

/** The engine's memory ends at 2 GB, and a file is in it several times over while it is read. */
const largestFile = 400e6;

/** Long enough for any browser to have started the download. */
const millisecondsToKeepDownload = 60_000;

export async function openFiles(files: File[], callDemo: CallDemo): Promise<void> {
  for (const file of files) {
    try {
      if (file.size > largestFile) throw new Error('It is over 400 MB. The desktop program can open it.');
      const bytes = new Uint8Array(await file.arrayBuffer());
      callDemo((demo) => demo.openFile({ name: file.name, bytes }));
    } catch (error) {
      callDemo((demo) => demo.notify(`${file.name} could not be read. ${messageOf(error)}`));
    }
  }
}

function acceptDrops(callDemo: CallDemo): void {
  const showTarget = (shown: boolean) => document.body.classList.toggle('dropping', shown);
  document.addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    showTarget(true);
  });
  document.addEventListener('dragleave', () => showTarget(false));
  document.addEventListener('drop', (event) => {
    event.preventDefault();
    showTarget(false);
    void openFiles([...(event.dataTransfer?.files ?? [])], callDemo);
  });
}

export function fileCalls(callDemo: CallDemo): Pick<Platform, 'chooseFile' | 'saveFile'> {
  acceptDrops(callDemo);
  const chooser = byId('chooser', HTMLInputElement);
  chooser.addEventListener('change', () => {
    void openFiles([...(chooser.files ?? [])], callDemo);
    chooser.value = ''; // Otherwise the same file, corrected, could not be chosen again.
  });
  return {
    chooseFile: () => chooser.click(),
    saveFile({ name, bytes }) {
      const href = URL.createObjectURL(new Blob([bytes], { type: 'application/octet-stream' }));
      create('a', { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), millisecondsToKeepDownload);
    },
  };
}
