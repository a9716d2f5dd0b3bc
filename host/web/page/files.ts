// Files: those that the page holds, those that the player gives it, and those that it gives back.

import { XzReadableStream } from "xz-decompress";
import { chooser, packedFiles, packedPlayer } from "./dom.ts";
import type { Bytes, Machine } from "./wasm.ts";
import { words } from "./words.ts";

/** More than any pack, replay or picture that the console would take. */
const BYTE_LIMIT = 256 << 20;

/** Text with one character for each byte, as `atob` gives and `localStorage` keeps. */
export function bytesOf(text: string): Bytes {
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

/** Takes an element out of the page, and gives the bytes that it held in base 64. */
function takeBytes(element: Element): ReadableStream<Bytes> {
  element.remove();
  return new Blob([bytesOf(atob(element.textContent))]).stream();
}

export async function readAll(stream: ReadableStream): Promise<Bytes> {
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** The console's WebAssembly. */
export function heldPlayer(): Promise<Bytes> {
  return readAll(new XzReadableStream(takeBytes(packedPlayer)));
}

/** The carts' files, in a form that only the console reads. */
export function heldFiles(): Promise<Bytes> {
  return readAll(takeBytes(packedFiles).pipeThrough(new DecompressionStream("gzip")));
}

/** Passes on the files that are dropped on the page or chosen in the browser's dialog. */
export function takeFiles(machine: Machine): void {
  const take = async (files: File[]) => {
    for (const file of files) {
      const bytes = file.size > BYTE_LIMIT ? null : await file.arrayBuffer().catch(() => null);
      if (bytes) {
        machine.send({ dropped: file.name }, new Uint8Array(bytes));
      } else {
        const cause = file.size > BYTE_LIMIT ? words().tooLarge : words().unreadable;
        machine.send({ input: { warning: `${file.name}: ${cause}` } });
      }
    }
  };
  addEventListener("drop", (event) => void take(Array.from(event.dataTransfer?.files ?? [])));
  chooser.addEventListener("change", () => {
    void take(Array.from(chooser.files ?? []));
    // Otherwise choosing the same file again would not count as a change.
    chooser.value = "";
  });
}

export function download(name: string, bytes: Bytes): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes]));
  link.download = name;
  link.click();
  setTimeout(() => {
    URL.revokeObjectURL(link.href);
  }, 60_000);
}
