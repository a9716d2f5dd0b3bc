// The samples on their way to the sound card. The game and the card have clocks of their own, so the
// queue has to stay both filled and short.

/** After running dry it waits for this many samples, 50 ms, so that a late frame is not heard. */
export const CUSHION = 2205;
/** Past this many, 120 ms, the oldest are dropped. */
export const LONGEST = 5292;

export class SampleQueue {
  private readonly ring = new Float32Array(LONGEST);
  private start = 0;
  private isFilling = true;
  length = 0;

  push(samples: Int16Array): void {
    for (const sample of samples) {
      if (this.length === LONGEST) this.skip(LONGEST - CUSHION);
      this.ring[(this.start + this.length) % LONGEST] = sample / 32768;
      this.length++;
    }
  }

  /** Fills `output` with the next samples, and with silence where there are none. */
  pull(output: Float32Array): void {
    if (this.length >= CUSHION) this.isFilling = false;
    const count = this.isFilling ? 0 : Math.min(output.length, this.length);
    for (let index = 0; index < count; index++) {
      output[index] = this.ring[(this.start + index) % LONGEST] ?? 0;
    }
    output.fill(0, count);
    this.skip(count);
    if (count < output.length) this.isFilling = true;
  }

  private skip(count: number): void {
    this.start = (this.start + count) % LONGEST;
    this.length -= count;
  }
}
