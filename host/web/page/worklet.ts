// Runs on the browser's audio thread, and plays the samples that the page sends it.

import { SampleQueue } from "./queue.ts";

declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}
declare function registerProcessor(name: string, processor: new () => AudioWorkletProcessor): void;

class Speaker extends AudioWorkletProcessor {
  private readonly queue = new SampleQueue();

  constructor() {
    super();
    this.port.onmessage = (event: MessageEvent<Int16Array>) => {
      this.queue.push(event.data);
    };
  }

  process(_inputs: unknown, outputs: Float32Array[][]): boolean {
    const output = outputs[0]?.[0];
    if (output) this.queue.pull(output);
    return true;
  }
}

registerProcessor("speaker", Speaker);
