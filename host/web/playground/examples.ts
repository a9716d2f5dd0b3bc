// The carts that others start from, and the manual's examples, which are laid over them.

import { bytesOf } from "../page/files.ts";
import type { Carts } from "./carts.ts";
import { isPlain } from "./code.ts";
import { slug } from "./downloads.ts";
import { randomName } from "./keeper.ts";
import type { ConsoleLink } from "./orders.ts";
import { encode } from "./text.ts";

/** The files of `sdk/templates/lua` and of `docs/sample`, in base 64. */
declare const STARTER_CARTS: Record<"template" | "sample", Record<string, string>>;

/** The launcher does not list what is in this folder. */
export const SCRATCH = "dropped/playground";
export const TEMPLATE = `${SCRATCH}/template`;

/** Gives the console the template and the sample cart, once it has started. */
export function putStarters(link: ConsoleLink): void {
  for (const [cart, files] of Object.entries(STARTER_CARTS)) {
    for (const [name, base64] of Object.entries(files)) {
      link.order({ put: `${SCRATCH}/${cart}/${name}` }, bytesOf(atob(base64)));
    }
  }
}

/** A cart's saves go by its folder, so a new cart must not get the folder of a deleted one. */
export function newFolder(name: string): string {
  return `own/${slug(name)}-${randomName(3)}`;
}

/**
 * Makes the cart that a link from the manual holds, and gives its folder. The link has a title, the
 * cart to start from, and the text of each file under the file's name.
 */
export function makeExample(link: ConsoleLink, carts: Carts, query: URLSearchParams): string {
  const title = (query.get("example") ?? "").slice(0, 120);
  const from = query.get("from") === "template" ? TEMPLATE : `${SCRATCH}/sample`;
  const folder = newFolder("example");
  carts.makeDraft(folder, () => {
    link.order({ create: { from, folder, identity: { id: `example-${randomName(4)}`, title } } });
    for (const [name, text] of query) {
      if (name.includes(".") && isPlain(name)) carts.write(`${folder}/${name}`, encode(text));
    }
  });
  return folder;
}
