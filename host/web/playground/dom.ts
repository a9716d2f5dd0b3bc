// The elements of playground.html, and a way to make more.

import { find } from "../page/dom.ts";

export function element(id: string): HTMLElement {
  return find(id, HTMLElement);
}

export function dialog(id: string): HTMLDialogElement {
  return find(id, HTMLDialogElement);
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

export function button(act: () => unknown, ...children: (Node | string)[]): HTMLButtonElement {
  const made = make("button", ...children);
  made.addEventListener("click", act);
  return made;
}

export function onClick(id: string, act: () => unknown): void {
  element(id).addEventListener("click", act);
}

/** Passes on the files that are chosen with an input, or dropped on an area. */
export function onFiles(
  inputId: string,
  area: HTMLElement,
  take: (files: File[]) => unknown,
): void {
  const input = find(inputId, HTMLInputElement);
  input.addEventListener("change", () => {
    take(Array.from(input.files ?? []));
    // Otherwise choosing the same file again would not count as a change.
    input.value = "";
  });
  const onDrop = (event: DragEvent) => {
    if (!event.dataTransfer?.files.length) return;
    // Both the editor and the console would take the file too.
    event.preventDefault();
    event.stopPropagation();
    take(Array.from(event.dataTransfer.files));
  };
  area.addEventListener("drop", onDrop, { capture: true });
}
