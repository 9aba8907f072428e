import { KindlingError } from './error.ts';
import type { Answer, Job, NamedBytes, Order, Progress, Reply } from './protocol.ts';

export interface Thread {
  post(order: Order): void;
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

interface Ticket {
  job: Job;
  onProgress: Control['onProgress'];
  resolve(answer: Answer): void;
  reject(reason: unknown): void;
}

interface Seat {
  thread: Thread;
  ticket?: Ticket;
  /** The model that the worker has loaded, which need not be sent again. */
  model?: WeakRef<NamedBytes>;
}

/** WebAssembly memory never shrinks, so a worker that one job has grown by this many bytes is replaced. */
const largeGrowth = 64e6;

/** Runs jobs in workers, one each. A busy worker hears no message, so a job is cancelled by ending its worker. */
export class Pool {
  readonly #threads: Threads;
  readonly #seats = new Set<Seat>();
  readonly #waiting = new Set<Ticket>();
  #module: Promise<WebAssembly.Module> | undefined;

  constructor(threads: Threads) {
    this.#threads = threads;
  }

  async run(job: Job, { signal, onProgress }: Control = {}): Promise<Answer> {
    signal?.throwIfAborted();
    const listening = new AbortController();
    try {
      return await new Promise<Answer>((resolve, reject) => {
        const ticket = { job, onProgress, resolve, reject };
        const cancel = () => {
          this.#withdraw(ticket, signal?.reason);
          // Not at once, or each job that is being aborted along with this one would first get a worker.
          setTimeout(() => void this.#startWaiting());
        };
        signal?.addEventListener('abort', cancel, { signal: listening.signal });
        this.#waiting.add(ticket);
        void this.#startWaiting();
      });
    } finally {
      listening.abort();
    }
  }

  /** Has an idle worker ready, so that the next job need not wait for one to start. */
  async warmUp(): Promise<void> {
    this.#freeSeat(await this.#compiled());
  }

  async #startWaiting(): Promise<void> {
    if (this.#waiting.size === 0) return;
    try {
      this.#dispatch(await this.#compiled());
    } catch (error) {
      for (const ticket of this.#waiting) this.#withdraw(ticket, error);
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
    for (const ticket of this.#waiting) {
      const { model } = ticket.job;
      const seat = this.#freeSeat(module, model);
      if (!seat) return;
      this.#waiting.delete(ticket);
      seat.ticket = ticket;
      seat.thread.setBusy?.(true);
      seat.thread.post({ job: { ...ticket.job, model: model && seat.model?.deref() === model ? null : model } });
      if (model) seat.model = new WeakRef(model);
    }
  }

  #freeSeat(module: WebAssembly.Module, model?: NamedBytes): Seat | undefined {
    const free = [...this.#seats].filter((seat) => !seat.ticket);
    if (free.length > 0) return free.find((seat) => seat.model?.deref() === model) ?? free[0];
    // One more than the cores, so that a quick question does not wait behind as many long fits.
    if (this.#seats.size > this.#threads.cores) return undefined;
    const seat: Seat = {
      thread: this.#threads.spawn((reply) => {
        this.#receive(seat, reply);
        this.#dispatch(module);
      }),
    };
    seat.thread.post({ module });
    this.#seats.add(seat);
    return seat;
  }

  #receive(seat: Seat, reply: Reply): void {
    const { ticket } = seat;
    if ('progress' in reply) {
      try {
        ticket?.onProgress?.(reply.progress);
      } catch (error) {
        if (ticket) this.#withdraw(ticket, error);
      }
      return;
    }
    seat.ticket = undefined;
    seat.thread.setBusy?.(false);
    const broken = 'fault' in reply && reply.fault.kind === 'internal';
    if (broken || (reply.growth ?? 0) > largeGrowth) this.#retire(seat);
    if ('fault' in reply) {
      seat.model = undefined; // It may be the model that failed to load.
      ticket?.reject(new KindlingError(reply.fault));
    } else {
      ticket?.resolve(reply);
    }
  }

  #withdraw(ticket: Ticket, reason: unknown): void {
    this.#waiting.delete(ticket);
    for (const seat of this.#seats) if (seat.ticket === ticket) this.#retire(seat);
    ticket.reject(reason);
  }

  #retire(seat: Seat): void {
    seat.ticket = undefined;
    seat.thread.end();
    this.#seats.delete(seat);
  }
}
