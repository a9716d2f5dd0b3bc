// What the touch pad and real pads have in common.

import type { SendInput } from "./wasm.ts";

/** The directions that a push this far across and down means, out of eight equal sectors. */
export function directions(x: number, y: number): string[] {
  const DIAGONAL = Math.tan(Math.PI / 8);
  const held = [];
  if (Math.abs(x) > Math.abs(y) * DIAGONAL) held.push(x < 0 ? "left" : "right");
  if (Math.abs(y) > Math.abs(x) * DIAGONAL) held.push(y < 0 ? "up" : "down");
  return held;
}

/** The buttons that one pad holds. It tells the console of each change. */
export class HeldButtons {
  private held = new Set<string>();
  private readonly pad: number;
  private readonly send: SendInput;

  constructor(pad: number, send: SendInput) {
    this.pad = pad;
    this.send = send;
  }

  set(buttons: Iterable<string>): void {
    const now = new Set(buttons);
    for (const button of this.held) {
      if (!now.has(button)) this.send({ pad_button: [this.pad, button, false] });
    }
    for (const button of now) {
      if (!this.held.has(button)) this.send({ pad_button: [this.pad, button, true] });
    }
    this.held = now;
  }
}
