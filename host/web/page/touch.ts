// The pad that is drawn on a touch screen. Any number of fingers can be on it, and each can slide
// from one button to another.

import { isTouch, setMode } from "./dom.ts";
import { directions, HeldButtons } from "./pad.ts";
import type { SendInput } from "./wasm.ts";

/** The share of the cross's radius, in its middle, that presses nothing. */
const DEAD_ZONE = 0.2;

/** Shows the pad on a phone, and on any other device once it is touched. */
export function showPadOnTouch(): void {
  setMode("touch", matchMedia("(pointer: coarse)").matches);
  // The picture moves aside for the pad, so this waits until the tap is over.
  addEventListener("pointerup", (event) => {
    if (event.pointerType === "touch") setMode("touch", true);
  });
}

export function listenToTouchPad(send: SendInput): void {
  const pad = new HeldButtons(0, send);
  /** The buttons under each finger. */
  const fingers = new Map<number, string[]>();
  const update = () => {
    const held = Array.from(fingers.values()).flat();
    pad.set(held);
    for (const element of document.querySelectorAll<HTMLElement>("[data-button]")) {
      element.classList.toggle("held", held.includes(element.dataset.button ?? ""));
    }
  };

  for (const side of document.querySelectorAll<HTMLElement>(".side")) {
    const follow = (event: PointerEvent) => {
      if (event.type !== "pointerdown" && !fingers.has(event.pointerId)) return;
      // A thumb that drifts off the cross goes on steering, since its events stay with the cross.
      const cross = event.target instanceof Element ? event.target.closest("#cross") : null;
      fingers.set(event.pointerId, cross ? steer(cross, event) : buttonUnder(event));
      update();
    };
    side.addEventListener("pointerdown", follow);
    side.addEventListener("pointermove", follow);
  }
  for (const type of ["pointerup", "pointercancel"] as const) {
    addEventListener(type, (event) => {
      if (fingers.delete(event.pointerId)) update();
      if (event.pointerType === "touch") send({ touch_pad: {} });
    });
  }
  addEventListener("blur", () => {
    fingers.clear();
    update();
  });
  if (isTouch()) send({ touch_pad: {} });
}

function steer(cross: Element, event: PointerEvent): string[] {
  const box = cross.getBoundingClientRect();
  const x = ((event.clientX - box.left) / box.width) * 2 - 1;
  const y = ((event.clientY - box.top) / box.height) * 2 - 1;
  return Math.hypot(x, y) > DEAD_ZONE ? directions(x, y) : [];
}

function buttonUnder(event: PointerEvent): string[] {
  const element = document.elementFromPoint(event.clientX, event.clientY);
  const button = element?.closest<HTMLElement>("[data-button]")?.dataset.button;
  return button ? [button] : [];
}
