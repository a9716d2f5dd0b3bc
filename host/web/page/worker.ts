// Runs in a Worker, and does the thinking of the Rust games. Its first message is the module's bytes.

import { type Bytes, instantiate, type Machine } from "./wasm.ts";

export interface Job {
  cart: number;
  request: Bytes;
}

let machine: Promise<Machine> | undefined;

onmessage = ({ data }: MessageEvent<Bytes | Job>) => {
  if (data instanceof Uint8Array) {
    machine = instantiate(data, {
      job_ended(_, result) {
        postMessage(result.slice());
      },
    });
  } else {
    const done = machine?.then((ready) => {
      ready.send({ run_job: data.cart }, data.request);
    });
    // A rejected promise would not reach the page's `onerror`.
    done?.catch(reportError);
  }
};
