// The mouse, and taps on the picture, which count as clicks.

import { canvas, side, stage } from "./dom.ts";
import { HEIGHT, type SendInput, WIDTH } from "./wasm.ts";

/** How far a trackpad scrolls for one notch of a wheel, in CSS pixels. */
const NOTCH = 50;
/** The bit of `PointerEvent.buttons` for the left, middle and right buttons. */
const BUTTON_BITS = [1, 4, 2];

export function listenToPointer(send: SendInput): void {
  let held = 0;
  let holder = 0;
  let isOnSide = false;
  const update = (event: PointerEvent) => {
    // One finger at a time works the pointer, and it need not be the first on the screen.
    if (held && event.pointerId !== holder) return;
    holder = event.pointerId;
    if (event.type === "pointerdown") stage.setPointerCapture(holder);
    // A drag stays with the picture that it began on, since the two may differ in scale.
    if (!held) isOnSide = event.target === side;
    const picture = isOnSide ? side : canvas;
    const box = picture.getBoundingClientRect();
    let x = Math.floor(((event.clientX - box.left) / box.width) * picture.width);
    const y = Math.floor(((event.clientY - box.top) / box.height) * HEIGHT);
    // To the console the panel is always at the right, so the margin there must not count as the panel.
    if (isOnSide) x += WIDTH;
    else if (x >= WIDTH && !held && !side.hidden) x = -1;
    if (event.type !== "pointercancel") send({ pointer: [x, y] });
    // A second button comes as a move, so the buttons are compared at every event. One that was
    // pressed elsewhere, as to start the page, does not count.
    const buttons = stage.hasPointerCapture(event.pointerId) ? event.buttons : 0;
    for (const [button, bit] of BUTTON_BITS.entries()) {
      if ((buttons ^ held) & bit) send({ mouse: [button, Boolean(buttons & bit)] });
    }
    held = buttons;
  };
  for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const) {
    stage.addEventListener(type, update);
  }

  let scrolled = 0;
  const turn = (event: WheelEvent) => {
    // With Ctrl it is the browser's zoom.
    if (event.ctrlKey) return;
    event.preventDefault();
    const isFine = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
    scrolled += isFine ? event.deltaY : Math.sign(event.deltaY) * NOTCH;
    if (Math.abs(scrolled) >= NOTCH) {
      send({ wheel: -Math.sign(scrolled) });
      scrolled = 0;
    }
  };
  stage.addEventListener("wheel", turn, { passive: false });
}
