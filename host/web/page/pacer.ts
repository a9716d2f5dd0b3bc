// Turns the monitor's refreshes into sixty frames a second.

const FRAME_MS = 1000 / 60;
/** A longer gap is a stall. The lost time is let go, so that the game does not race to make it up. */
const LONGEST_CATCH_UP_MS = 100;

export class Pacer {
  private last = -Infinity;
  /** The frames that are owed, or if negative that were run early. */
  private owed = 0;

  /** How many frames to run at this refresh. */
  framesDue(now: number): number {
    const gap = now - this.last;
    this.last = now;
    this.owed = gap > LONGEST_CATCH_UP_MS ? 1 : this.owed + gap / FRAME_MS;
    // At about 60 Hz, the clock's jitter must not turn an even 1, 1 into 0, 2. So one frame is run
    // whenever that is anywhere near right.
    let frames = Math.floor(this.owed);
    if (this.owed > 0.25 && this.owed < 1.75) frames = 1;
    frames = Math.max(frames, 0);
    this.owed -= frames;
    return frames;
  }
}
