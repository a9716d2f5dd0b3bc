// Keys, typed text, and the text field that phones and input methods need.

import { field, hasMode, isTouch, setMode } from "./dom.ts";
import type { SendInput } from "./wasm.ts";

/** The console's names for keys, by their codes, where the two differ by more than a prefix. */
const NAMES: Record<string, string> = {
  Backquote: "`",
  Backslash: "\\",
  BracketLeft: "[",
  BracketRight: "]",
  Comma: ",",
  ControlLeft: "left_ctrl",
  ControlRight: "right_ctrl",
  Equal: "=",
  IntlBackslash: "<",
  Minus: "-",
  NumpadEnter: "enter",
  PageDown: "page_down",
  PageUp: "page_up",
  Period: ".",
  Quote: "'",
  Semicolon: ";",
  ShiftLeft: "left_shift",
  ShiftRight: "right_shift",
  Slash: "/",
};
const PLAIN =
  /^(?:Key|Digit|Arrow)(\w+)$|^(Space|Enter|Backspace|Tab|Escape|Insert|Delete|Home|End|F\d+)$/;

function nameOf(code: string): string | undefined {
  if (/^Numpad\d$/.test(code)) return code.replace("Numpad", "pad_");
  const plain = PLAIN.exec(code);
  return NAMES[code] ?? (plain?.[1] ?? plain?.[2])?.toLowerCase();
}

let opensWorkshop = false;

/** Says whether F12 opens the workshop, and so not the browser's tools. */
export function setWorkshopKeys(on: boolean): void {
  opensWorkshop = on;
}

/** Whether the workshop has a use for a shortcut. The browser must see Ctrl+V, to give the text. */
function isWorkshopShortcut(event: KeyboardEvent): boolean {
  // Ctrl+Shift+C is the browser's inspector, and in another script the key's place counts.
  const letter = /^[a-z]$/i.test(event.key) ? event.key : event.code.slice(3);
  const letters = event.shiftKey ? /^z$/i : /^[acdsxyz]$/i;
  return hasMode("workshop") && !event.altKey && letters.test(letter);
}

/** Whether a key is the browser's: a shortcut, its tools, or the way to tab out of the game. */
export function belongsToBrowser(event: KeyboardEvent): boolean {
  const isShortcut = (event.ctrlKey || event.altKey || event.metaKey) && !typesWithAltGr(event);
  const opensTools = event.code === "F12" && !opensWorkshop;
  return isShortcut || opensTools || (event.code === "Tab" && event.shiftKey);
}

function typesWithAltGr(event: KeyboardEvent): boolean {
  return event.getModifierState("AltGraph");
}

export function listenToKeyboard(send: SendInput): void {
  const type = (text: string) => {
    for (const letter of text.toWellFormed()) send({ text: letter });
  };

  addEventListener("keydown", (event) => {
    // An input method or a dead key is at work, and its result will come through the field.
    if (event.isComposing || event.key === "Process") return;
    if (event.key === "Dead" && document.activeElement === field) return;
    // A phone's keyboard gives no codes. Its letters come through the field too.
    const key = nameOf(event.code || event.key);
    if (!event.code && !key) return;

    if (!belongsToBrowser(event)) {
      // Arrows and Space would scroll this page, or the one that it is framed in.
      event.preventDefault();
      if (/^.$/u.test(event.key)) type(event.key);
    } else if (isWorkshopShortcut(event)) {
      event.preventDefault();
    }
    // A game may use Ctrl or Shift as a button, so those leave other keys alone.
    const isChord = event.altKey || event.metaKey || (event.code === "Tab" && event.shiftKey);
    if (key) send({ key_down: [key, isChord] });
  });

  addEventListener("keyup", (event) => {
    const key = nameOf(event.code || event.key);
    if (key) send({ key_up: key });
    // macOS says nothing of the keys that were let go while Cmd was held.
    if (event.key === "Meta") {
      send({ focus: false });
      send({ focus: true });
    }
  });

  const emptyField = (event: Event) => {
    if (event instanceof InputEvent && event.isComposing) return;
    type(field.value);
    field.value = "";
  };
  field.addEventListener("input", emptyField);
  field.addEventListener("compositionend", emptyField);

  addEventListener("paste", (event) => {
    // The field would drop the line ends.
    event.preventDefault();
    send({ paste: (event.clipboardData?.getData("text") ?? "").toWellFormed() });
  });

  void printedLetters().then((layout) => {
    send({ layout });
  });
}

/** Offers the text field, or takes it away. */
export function setTyping(on: boolean): void {
  setMode("typing", on);
  // On a phone the keyboard would hide the game, so it waits to be asked for.
  // Nor may it take the keys from anything else in the page, such as the playground's editor.
  const isFree = document.hasFocus() && document.activeElement === document.body;
  if (on && !isTouch() && isFree) field.focus({ preventScroll: true });
  if (!on) field.blur();
}

/** What is printed on each character key, where the browser will say. */
async function printedLetters(): Promise<[string, string][]> {
  const { keyboard } = navigator as { keyboard?: { getLayoutMap(): Promise<Map<string, string>> } };
  const layout: [string, string][] = [];
  for (const [code, printed] of (await keyboard?.getLayoutMap().catch(() => undefined)) ?? []) {
    const name = nameOf(code);
    if (name?.length === 1 && printed.length === 1) layout.push([name, printed]);
  }
  return layout;
}
