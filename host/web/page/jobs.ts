// Gives each job of a Rust game a Worker, so that no frame waits while it thinks.

import type { Bytes, Message } from "./wasm.ts";
import type { Job } from "./worker.ts";

/** `worker.ts`, bundled. */
declare const WORKER_SOURCE: string;

export class Workers {
  private readonly busy = new Map<number, Worker>();
  /** Workers between jobs. They are kept for the caches that they hold. */
  private readonly idle: Worker[] = [];
  private readonly wasm: Bytes;
  private readonly send: (message: Message, bytes?: Bytes) => void;

  constructor(wasm: Bytes, send: (message: Message, bytes?: Bytes) => void) {
    this.wasm = wasm;
    this.send = send;
  }

  start(ticket: number, job: Job): void {
    const worker = this.idle.pop() ?? this.hire();
    this.busy.set(ticket, worker);
    worker.onmessage = ({ data }: MessageEvent<Bytes>) => {
      if (!this.busy.delete(ticket)) return;
      this.idle.push(worker);
      this.send({ job_ended: ticket }, data);
    };
    worker.onerror = (error) => {
      this.cancel(ticket);
      this.send({ job_lost: [ticket, `the Worker failed: ${error.message}`] });
    };
    worker.postMessage(job);
  }

  /** A job cannot be interrupted, so its Worker is ended. */
  cancel(ticket: number): void {
    this.busy.get(ticket)?.terminate();
    this.busy.delete(ticket);
  }

  private hire(): Worker {
    const worker = new Worker(`data:text/javascript,${encodeURIComponent(WORKER_SOURCE)}`);
    worker.postMessage(this.wasm);
    return worker;
  }
}
