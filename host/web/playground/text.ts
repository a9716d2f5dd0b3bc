// Files as text, and the differences between texts.

import { ChangeSet, Text } from "@codemirror/state";
import type { Bytes } from "../page/wasm.ts";

const TEXT_KINDS = /\.(lua|toml|md|txt|json|xml|tmx|tsx|tx|tmj|tsj|tj|gpl|hex|bdf)$/i;

export function isTextPath(path: string): boolean {
  return TEXT_KINDS.test(path) || /(^|\/)(LICEN\w*|COPYING)$/.test(path);
}

/** A file's text with `\n` line ends, unless it is not UTF-8 and so could not be written back whole. */
export function decode(bytes: Bytes): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes).replaceAll(/\r\n?/g, "\n");
  } catch {
    return undefined;
  }
}

/** Text as a file, with the line ends that the file had before. */
export function encode(text: string, before?: Bytes): Bytes {
  const hadReturns = before?.[before.indexOf(10) - 1] === 13;
  return new TextEncoder().encode(hadReturns ? text.replaceAll("\n", "\r\n") : text);
}

/** One change that turns a text into another, and leaves alone their common start and end. */
export function difference(before: string, after: string): ChangeSet {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) start++;
  let end = 0;
  while (end < shorter - start && before.at(-1 - end) === after.at(-1 - end)) end++;
  const insert = after.slice(start, after.length - end);
  return ChangeSet.of({ from: start, to: before.length - end, insert }, before.length);
}

/** A text with the changes of two others that were both made from it. */
export function merge(base: string, first: string, second: string): string {
  const changes = difference(base, second).map(difference(base, first));
  return changes.apply(Text.of(first.split("\n"))).toString();
}
