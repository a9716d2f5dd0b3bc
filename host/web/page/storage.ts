// The player's data. A kept game or a score's replay goes to `games.ts`. Any other file is one item in
// `localStorage`, with a character for each byte.

import { bytesOf } from "./files.ts";
import type { GameFiles } from "./games.ts";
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

/** The inverse of `bytesOf`. */
export function textOf(bytes: Bytes): string {
  // A call can take only so many arguments.
  const PIECE = 8192;
  let text = "";
  for (let start = 0; start < bytes.length; start += PIECE) {
    text += String.fromCharCode(...bytes.subarray(start, start + PIECE));
  }
  return text;
}

function isGame(key: string): boolean {
  const folder = key.split("/")[2];
  return folder === "games" || folder === "replays";
}

type Storage = Pick<Requests, "read" | "size" | "write" | "append" | "remove" | "keys">;

export function storage(games: GameFiles): Storage {
  return {
    read(key) {
      if (isGame(key)) return games.read(key);
      const text = localStorage.getItem(PREFIX + key);
      return text === null ? undefined : bytesOf(text);
    },
    size(key) {
      const size = isGame(key) ? games.size(key) : localStorage.getItem(PREFIX + key)?.length;
      return size === undefined ? undefined : bytesOf(String(size));
    },
    write(key, bytes) {
      try {
        if (isGame(key)) games.write(key, bytes);
        else localStorage.setItem(PREFIX + key, textOf(bytes));
        return undefined;
      } catch {
        return new Uint8Array();
      }
    },
    append(key, bytes) {
      games.append(key, bytes);
    },
    remove(key) {
      if (isGame(key)) games.remove(key);
      else localStorage.removeItem(PREFIX + key);
    },
    keys(start) {
      const items = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
      const keys = [...items.map((key) => key.slice(PREFIX.length)), ...games.keys()];
      return new TextEncoder().encode(keys.filter((key) => key.startsWith(start)).join("\n"));
    },
  };
}
