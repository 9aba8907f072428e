// The two sides of web/bindings/demo.cpp. ui/app.hpp and ui/platform.hpp say what each call means.
import type { Engine } from '../engine/instantiate.ts';
import type { Answer, Bytes, Input, Job, NamedBytes } from '../engine/protocol.ts';

export interface Platform {
  start(id: number, job: Job): void;
  cancel(id: number): void;
  hasAsset(path: string): boolean;
  readAsset(path: string): void;
  chooseFile(): void;
  saveFile(file: NamedBytes): void;
  copyText(text: string): void;
  readClipboard(): void;
  prefersDark(): boolean;
  link(query: string): string;
  embedSnippet(query: string): string;
  queryChanged(query: string): void;
  /** Says whether there is a page around the demo, to which `sendResult` should then pass it. */
  resultShown(): boolean;
  sendResult(view: string, task: string, dataset: string, report: string): void;
}

export interface Demo {
  tick(width: number, height: number, ratio: number): boolean;
  forgetGraphics(): void;
  type(erased: number, text: string): void;
  pressEnter(): void;
  jobAdvanced(id: number, stage: string, fraction: number): void;
  jobFailed(id: number, error: string): void;
  jobFinished(id: number, answer: Answer, csv: boolean): void;
  assetRead(path: string, bytes: Bytes): void;
  assetFailed(path: string, reason: string): void;
  openFile(file: NamedBytes): void;
  useData(inputs: Input[]): void;
  paste(text: string): void;
  notify(message: string): void;
  apply(query: string): void;
  operate(id: string, value: string): void;
  reveal(id: string): void;
  mirror(): string;
  editingText(): boolean;
}

export interface DemoModule extends Engine {
  Demo: new (platform: Platform, query: string, macShortcuts: boolean) => Demo;
}

/** Calls the demo, and has the next frame show what changed. */
export type CallDemo = (action: (demo: Demo) => void) => void;
