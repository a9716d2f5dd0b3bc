// The elements of page.html.

export function find<T extends HTMLElement>(id: string, kind: new () => T): T {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no ${id}`);
  return element;
}

export const stage = find("stage", HTMLElement);
export const canvas = find("screen", HTMLCanvasElement);
export const side = find("side", HTMLCanvasElement);
export const poster = find("poster", HTMLButtonElement);
export const hint = find("hint", HTMLElement);
export const field = find("field", HTMLInputElement);
export const packedPlayer = find("player", HTMLScriptElement);
export const packedFiles = find("files", HTMLScriptElement);
export const chooser = find("chooser", HTMLInputElement);

type Mode = "touch" | "typing" | "crt" | "workshop" | "stacked";

/** Turns one of the body's classes on or off. */
export function setMode(mode: Mode, on: boolean): void {
  document.body.classList.toggle(mode, on);
}

export function hasMode(mode: Mode): boolean {
  return document.body.classList.contains(mode);
}

export function isTouch(): boolean {
  return hasMode("touch");
}
