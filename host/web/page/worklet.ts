// Runs on the browser's audio thread, and plays the samples that the page sends it.

import { SampleQueue } from "./queue.ts";

declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}
declare function registerProcessor(name: string, processor: new () => AudioWorkletProcessor): void;

class Speaker extends AudioWorkletProcessor {
  /** One for each side. They are given and asked for the same amounts, so they keep in step. */
  private readonly queues = [new SampleQueue(), new SampleQueue()];

  constructor() {
    super();
    this.port.onmessage = (event: MessageEvent<Int16Array>) => {
      for (const [side, queue] of this.queues.entries()) {
        queue.push(event.data.filter((_, index) => index % 2 === side));
      }
    };
  }

  process(_inputs: unknown, outputs: Float32Array[][]): boolean {
    for (const [side, queue] of this.queues.entries()) {
      const output = outputs[0]?.[side];
      if (output) queue.pull(output);
    }
    return true;
  }
}

registerProcessor("speaker", Speaker);
