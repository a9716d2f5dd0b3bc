// The player's data, in `localStorage`. Each file is one item, with a character for each byte.

import { bytesOf } from "./files.ts";
import type { Bytes, Requests } from "./wasm.ts";

const PREFIX = "cartwheel/";

/** Whether the browser lets this page keep data. Even a look at `localStorage` can throw. */
export function hasStorage(): boolean {
  try {
    localStorage.getItem(PREFIX);
    return true;
  } catch {
    return false;
  }
}

function textOf(bytes: Bytes): string {
  // A call can take only so many arguments.
  const PIECE = 8192;
  let text = "";
  for (let start = 0; start < bytes.length; start += PIECE) {
    text += String.fromCharCode(...bytes.subarray(start, start + PIECE));
  }
  return text;
}

export const storage: Pick<Requests, "read" | "write" | "remove" | "keys"> = {
  read(key) {
    const text = localStorage.getItem(PREFIX + key);
    return text === null ? undefined : bytesOf(text);
  },
  write(key, bytes) {
    try {
      localStorage.setItem(PREFIX + key, textOf(bytes));
      return undefined;
    } catch {
      return new Uint8Array();
    }
  },
  remove(key) {
    localStorage.removeItem(PREFIX + key);
  },
  keys(start) {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return new TextEncoder().encode(keys.map((key) => key.slice(PREFIX.length)).join("\n"));
  },
};
