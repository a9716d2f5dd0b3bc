// Shares the keyboard between the game and the playground's own controls.

import { field, hasMode, stage } from "../page/dom.ts";
import { setTyping } from "../page/keyboard.ts";
import type { Input } from "../page/wasm.ts";
import type { Carts } from "./carts.ts";
import { dialog, element } from "./dom.ts";
import type { ConsoleLink } from "./orders.ts";

export function giveKeysToGame(): void {
  const focused = document.activeElement;
  if (focused === field) return;
  if (focused instanceof HTMLElement) focused.blur();
  setTyping(hasMode("typing"));
}

export function shareKeys(link: ConsoleLink, carts: Carts): void {
  // The console listens on the window. It still hears keys come up, since one may have gone down there.
  for (const type of ["keydown", "paste", "contextmenu"]) {
    element("playground").addEventListener(type, (event) => {
      event.stopPropagation();
    });
  }

  /** The game takes in what was typed before anything else happens, so the workshop builds on it. */
  const catchUp = () => {
    if (carts.flush()) link.machine?.tick();
  };
  const turnToGame = () => {
    catchUp();
    giveKeysToGame();
  };
  stage.addEventListener("pointerdown", turnToGame, { capture: true });

  element("code").addEventListener(
    "keydown",
    (event) => {
      const isCommand = event.ctrlKey || event.metaKey;
      if (isCommand && event.key === "s") {
        catchUp();
      } else if (isCommand && event.key === "Enter") {
        turnToGame();
      } else if (event.key === "F5" || event.key === "F12") {
        catchUp();
        const key = event.key.toLowerCase();
        const send = (input: Input) => link.machine?.send({ input });
        // As part of a chord, Shift is held without being a button of the game's.
        if (event.shiftKey) send({ key_down: ["left_shift", true] });
        if (!event.repeat) send({ key_down: [key, false] });
        send({ key_up: key });
        send({ key_up: "left_shift" });
      } else {
        return;
      }
      event.preventDefault();
      event.stopPropagation();
    },
    { capture: true },
  );

  // A game that waits while its window has lost the focus also waits behind this dialog.
  const picker = dialog("picker");
  new MutationObserver(() => {
    link.machine?.send({ input: { focus: !picker.open } });
  }).observe(picker, { attributeFilter: ["open"] });

  // A button that kept the focus after a click would be pressed again by the game's Space or Enter.
  element("bar").addEventListener("mousedown", (event) => {
    event.preventDefault();
  });
}
