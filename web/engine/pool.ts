import { KindlingError } from './error.ts';
import type { Answer, Job, NamedBytes, Message, Progress, Reply } from './protocol.ts';

export interface Thread {
  post(message: Message): void;
  end(): void;
  /** Whether the thread should keep Node from exiting. */
  setBusy?(busy: boolean): void;
}

/** What differs between browsers and Node. */
export interface Threads {
  cores: number;
  compile(): Promise<WebAssembly.Module>;
  spawn(onReply: (reply: Reply) => void): Thread;
}

export interface Control {
  /** Called up to ten times a second while the engine works, and with a `fraction` of 1 at its end. */
  onProgress?: (progress: Progress) => void;
  /** Stops the job at once. The promise then rejects with the signal's reason. */
  signal?: AbortSignal;
}

interface PendingJob {
  job: Job;
  onProgress: Control['onProgress'];
  resolve(answer: Answer): void;
  reject(reason: unknown): void;
}

interface Slot {
  thread: Thread;
  pending?: PendingJob;
  /** The model that the worker has loaded, which need not be sent again. */
  model?: WeakRef<NamedBytes>;
}

/** WebAssembly memory never shrinks, so a worker that one job has grown by this many bytes is replaced. */
const largeGrowth = 64e6;

/** Runs jobs in workers, one each. A busy worker hears no message, so a job is cancelled by ending its worker. */
export class Pool {
  readonly #threads: Threads;
  readonly #slots = new Set<Slot>();
  readonly #waiting = new Set<PendingJob>();
  #module: Promise<WebAssembly.Module> | undefined;

  constructor(threads: Threads) {
    this.#threads = threads;
  }

  async run(job: Job, { signal, onProgress }: Control = {}): Promise<Answer> {
    signal?.throwIfAborted();
    const listening = new AbortController();
    try {
      return await new Promise<Answer>((resolve, reject) => {
        const pending = { job, onProgress, resolve, reject };
        const cancel = () => {
          this.#abort(pending, signal?.reason);
          // Not at once, or each job that is being aborted along with this one would first get a worker.
          setTimeout(() => void this.#startWaiting());
        };
        signal?.addEventListener('abort', cancel, { signal: listening.signal });
        this.#waiting.add(pending);
        void this.#startWaiting();
      });
    } finally {
      listening.abort();
    }
  }

  /** Has an idle worker ready, so that the next job need not wait for one to start. */
  async warmUp(): Promise<void> {
    this.#freeSlot(await this.#compiled());
  }

  async #startWaiting(): Promise<void> {
    if (this.#waiting.size === 0) return;
    try {
      this.#dispatch(await this.#compiled());
    } catch (error) {
      for (const pending of this.#waiting) this.#abort(pending, error);
    }
  }

  #compiled(): Promise<WebAssembly.Module> {
    this.#module ??= this.#threads.compile().catch((error: unknown) => {
      this.#module = undefined; // The network may be back for the next call.
      throw error;
    });
    return this.#module;
  }

  #dispatch(module: WebAssembly.Module): void {
    for (const pending of this.#waiting) {
      const { model } = pending.job;
      const slot = this.#freeSlot(module, model);
      if (!slot) return;
      this.#waiting.delete(pending);
      slot.pending = pending;
      slot.thread.setBusy?.(true);
      slot.thread.post({ job: { ...pending.job, model: model && slot.model?.deref() === model ? null : model } });
      if (model) slot.model = new WeakRef(model);
    }
  }

  #freeSlot(module: WebAssembly.Module, model?: NamedBytes): Slot | undefined {
    const free = [...this.#slots].filter((slot) => !slot.pending);
    if (free.length > 0) return free.find((slot) => slot.model?.deref() === model) ?? free[0];
    // One more than the cores, so that a quick question does not wait behind as many long fits.
    if (this.#slots.size > this.#threads.cores) return undefined;
    const slot: Slot = {
      thread: this.#threads.spawn((reply) => {
        this.#receive(slot, reply);
        this.#dispatch(module);
      }),
    };
    slot.thread.post({ module });
    this.#slots.add(slot);
    return slot;
  }

  #receive(slot: Slot, reply: Reply): void {
    const { pending } = slot;
    if ('progress' in reply) {
      try {
        pending?.onProgress?.(reply.progress);
      } catch (error) {
        if (pending) this.#abort(pending, error);
      }
      return;
    }
    slot.pending = undefined;
    slot.thread.setBusy?.(false);
    const broken = 'fault' in reply && reply.fault.kind === 'internal';
    if (broken || (reply.growth ?? 0) > largeGrowth) this.#terminate(slot);
    if ('fault' in reply) {
      slot.model = undefined; // It may be the model that failed to load.
      pending?.reject(new KindlingError(reply.fault));
    } else {
      pending?.resolve(reply);
    }
  }

  #abort(pending: PendingJob, reason: unknown): void {
    this.#waiting.delete(pending);
    for (const slot of this.#slots) if (slot.pending === pending) this.#terminate(slot);
    pending.reject(reason);
  }

  #terminate(slot: Slot): void {
    slot.pending = undefined;
    slot.thread.end();
    this.#slots.delete(slot);
  }
}
