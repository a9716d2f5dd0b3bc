// A cart as a pack, or as a page. `host/app/src/author/page.rs` fills in the same template.

import { packedPlayer } from "../page/dom.ts";
import { bytesOf, download, readAll } from "../page/files.ts";
import { textOf } from "../page/storage.ts";
import type { Bytes } from "../page/wasm.ts";
import { notify } from "./dialogs.ts";
import type { ConsoleLink, Playing } from "./orders.ts";
import { say } from "./words.ts";

/** The template of an exported game's page, gzipped and in base 64. */
declare const GAME_PAGE: string;

/** A title as the name of a file. */
export function slug(title: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["cart"];
  return Array.from(words.join("-")).slice(0, 32).join("");
}

export function pngAddress(png: Bytes): string {
  return `data:image/png;base64,${btoa(textOf(png))}`;
}

function through(stream: GenericTransformStream, bytes: Bytes): Promise<Bytes> {
  return readAll(new Blob([bytes]).stream().pipeThrough(stream));
}

function escape(text: string): string {
  return text.replaceAll(/[<>&"'\p{Cc}]/gu, (letter) => `&#${String(letter.charCodeAt(0))};`);
}

export function downloadPack(link: ConsoleLink, { cart, title }: Playing): void {
  const [news] = link.order({ pack: cart });
  if (!news?.pack) return;
  download(`${slug(title)}.cart`, news.bytes);
  if (news.pack.fault) notify(say("packIsBroken", news.pack.fault));
}

export async function downloadPage(link: ConsoleLink, { cart }: Playing): Promise<void> {
  const [news] = link.order({ page: cart });
  if (!news?.page) return;
  const blanks: Record<string, string> = {
    kind: "game",
    title: escape(news.page.title),
    cover: pngAddress(new Uint8Array(news.page.cover)),
    player: packedPlayer.textContent.trim(),
    files: btoa(textOf(await through(new CompressionStream("gzip"), news.bytes))),
  };
  const template = await through(new DecompressionStream("gzip"), bytesOf(atob(GAME_PAGE)));
  const page = new TextDecoder()
    .decode(template)
    .replaceAll(/\{\{(\w+)\}\}/g, (whole, name: string) => blanks[name] ?? whole);
  download(`${slug(news.page.title)}.html`, new TextEncoder().encode(page));
}
