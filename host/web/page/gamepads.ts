// Real pads, through the Gamepad API.

import { directions, HeldButtons } from "./pad.ts";
import type { SendInput } from "./wasm.ts";

const SEATS = 4;
/** How far the stick must lean to press a direction. */
const DEAD_ZONE = 0.5;
/** The console's names for the buttons of the standard layout. */
// prettier-ignore
const BUTTONS = [
  "south", "east", "west", "north", "l", "r", "l2", "r2", "select", "start", "l3", "r3",
  "up", "down", "left", "right",
];

/** The browser's pads. A frame that has not been allowed them has none. */
function connected(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    return [];
  }
}

function heldOn(pad: Gamepad): string[] {
  const held = BUTTONS.filter((name, index) => name && pad.buttons[index]?.pressed);
  const [x = 0, y = 0] = pad.axes;
  return Math.hypot(x, y) > DEAD_ZONE ? [...held, ...directions(x, y)] : held;
}

export function isAnyPadPressed(): boolean {
  return connected().some((pad) => pad.buttons.some((button) => button.pressed));
}

interface Sitter {
  /** The browser's number for the pad. */
  index: number;
  buttons: HeldButtons;
  /** The x and y of both sticks as last sent, in hundredths. */
  axes: number[];
}

/** The real pads. Each takes the lowest free seat. */
export class Gamepads {
  private readonly seats = new Map<number, Sitter>();
  private readonly send: SendInput;

  constructor(send: SendInput) {
    this.send = send;
  }

  /** Call this before every frame. */
  poll(): void {
    const pads = connected();
    for (let seat = 0; seat < SEATS; seat++) {
      const sitter = this.seats.get(seat);
      if (sitter) {
        const pad = pads.find(({ index }) => index === sitter.index);
        sitter.buttons.set(pad ? heldOn(pad) : []);
        this.sendSticks(seat, sitter, pad?.axes ?? []);
        if (!pad) {
          this.seats.delete(seat);
          this.send({ pad_disconnected: seat });
        }
        continue;
      }
      const seated = Array.from(this.seats.values(), ({ index }) => index);
      const newcomer = pads.find(({ index }) => !seated.includes(index));
      if (newcomer) {
        const buttons = new HeldButtons(seat, this.send);
        this.seats.set(seat, { index: newcomer.index, buttons, axes: [0, 0, 0, 0] });
        // The rest is a vendor's and a product's number.
        this.send({ pad_connected: [seat, newcomer.id.replace(/ \(.*/, "").toWellFormed()] });
      }
    }
  }

  /** Shakes a pad, if it has a motor, in place of any shaking before. */
  rumble(seat: number, strength: number, duration: number): void {
    const pad = connected().find(({ index }) => index === this.seats.get(seat)?.index);
    // Some browsers have no such field.
    const motor = (pad as Partial<Gamepad> | undefined)?.vibrationActuator;
    const effect = { duration, strongMagnitude: strength, weakMagnitude: strength };
    motor?.playEffect("dual-rumble", effect).catch(() => undefined);
  }

  private sendSticks(seat: number, sitter: Sitter, axes: readonly number[]): void {
    const hundredths = (axis = 0) => Math.round(Math.max(-1, Math.min(axis, 1)) * 100) || 0;
    for (const first of [0, 2]) {
      const x = hundredths(axes[first]);
      const y = hundredths(axes[first + 1]);
      if (x === sitter.axes[first] && y === sitter.axes[first + 1]) continue;
      sitter.axes.splice(first, 2, x, y);
      this.send({ pad_stick: [seat, first > 0, x, y] });
    }
  }
}
