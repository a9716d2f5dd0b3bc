// Sends the console's samples to an AudioWorklet.

/** `worklet.ts`, bundled. */
declare const WORKLET_SOURCE: string;

const SAMPLE_RATE = 44100;
const SILENT_FRAME = new Int16Array((2 * SAMPLE_RATE) / 60);
/** This many frames of silence push any sound out of the queue, and no more need be sent. */
const SILENCE_SENT = 8;

export class Sound {
  private silentFrames = 0;
  private context?: AudioContext;
  private port?: MessagePort;

  /** Starts the sound, or resumes it. A browser allows that only after a click, tap or key. */
  async wake(): Promise<void> {
    if (this.context) return this.context.resume();
    this.context = new AudioContext({ sampleRate: SAMPLE_RATE });
    // A page on `file://` cannot load a worklet from a blob.
    const source = `data:text/javascript,${encodeURIComponent(WORKLET_SOURCE)}`;
    await this.context.audioWorklet.addModule(source);
    const speaker = new AudioWorkletNode(this.context, "speaker", { outputChannelCount: [2] });
    speaker.connect(this.context.destination);
    this.port = speaker.port;
  }

  /** Stops the sound while the page is hidden. */
  setHidden(hidden: boolean): void {
    void (hidden ? this.context?.suspend() : this.context?.resume());
  }

  /** Plays a frame's samples, if it has any. They go left, right, left and so on. */
  play(samples: Int16Array): void {
    if (this.context?.state !== "running") return;
    this.silentFrames = samples.some((sample) => sample !== 0) ? 0 : this.silentFrames + 1;
    if (this.silentFrames > SILENCE_SENT) return;
    this.port?.postMessage(samples.length > 0 ? samples.slice() : SILENT_FRAME);
  }
}
