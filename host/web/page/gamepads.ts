// Real pads, through the Gamepad API.

import { directions, HeldButtons } from "./pad.ts";
import type { SendInput } from "./wasm.ts";

const SEATS = 4;
/** How far the stick must lean to count. */
const DEAD_ZONE = 0.5;
/** The console's names for the buttons of the standard layout. The triggers are L and R too. */
// prettier-ignore
const BUTTONS = [
  "south", "east", "west", "north", "l", "r", "l", "r", "select", "start", "", "",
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

/** Returns a function to call before every frame. Each pad takes the lowest free seat. */
export function watchGamepads(send: SendInput): () => void {
  const seats = new Map<number, { index: number; buttons: HeldButtons }>();
  return () => {
    const pads = connected();
    for (let seat = 0; seat < SEATS; seat++) {
      const sitter = seats.get(seat);
      if (sitter) {
        const pad = pads.find(({ index }) => index === sitter.index);
        sitter.buttons.set(pad ? heldOn(pad) : []);
        if (!pad) {
          seats.delete(seat);
          send({ pad_disconnected: seat });
        }
        continue;
      }
      const seated = Array.from(seats.values(), ({ index }) => index);
      const newcomer = pads.find(({ index }) => !seated.includes(index));
      if (newcomer) {
        seats.set(seat, { index: newcomer.index, buttons: new HeldButtons(seat, send) });
        // The rest is a vendor's and a product's number.
        send({ pad_connected: [seat, newcomer.id.replace(/ \(.*/, "").toWellFormed()] });
      }
    }
  };
}
