// The dialog that opens one of the player's carts, or starts a new one.

import type { Bytes } from "../page/wasm.ts";
import { type Carts, isOwn } from "./carts.ts";
import { CART_LIMIT } from "./code.ts";
import { askText, attempt, confirm } from "./dialogs.ts";
import { button, dialog, element, make, onClick, onFiles } from "./dom.ts";
import { pngAddress, slug } from "./downloads.ts";
import { newFolder, SCRATCH, TEMPLATE } from "./examples.ts";
import { randomName } from "./keeper.ts";
import type { ConsoleLink, Identity, Listed } from "./orders.ts";
import { say } from "./words.ts";

function card(title: string, note: string, cover: Bytes, act: () => unknown): HTMLElement {
  const picture = make("img");
  picture.src = pngAddress(cover);
  picture.alt = "";
  const item = make("li", button(act, picture, make("b", title), make("small", note)));
  item.className = "card";
  return item;
}

export class Picker {
  private readonly box = dialog("picker");
  private readonly link: ConsoleLink;
  private readonly carts: Carts;
  private readonly open: (cart: string) => void;

  constructor(link: ConsoleLink, carts: Carts, open: (cart: string) => void) {
    this.link = link;
    this.carts = carts;
    this.open = open;
    onClick("open-pack", () => {
      element("pack-input").click();
    });
    onFiles("pack-input", this.box, ([file]) => file && attempt(() => this.openPack(file)));
  }

  show(): void {
    this.carts.flush();
    const own: { time: number; item: HTMLElement }[] = [];
    const starters: HTMLElement[] = [];
    for (const { listed, bytes } of this.link.order({ list: TEMPLATE })) {
      if (listed && isOwn(listed.cart)) {
        const time = this.carts.timeOf(listed.cart);
        own.push({ time, item: this.ownCard(listed, time, bytes) });
      } else if (listed?.is_lua) {
        starters.push(this.starterCard(listed, bytes));
      }
    }
    own.sort((first, second) => second.time - first.time);
    element("own-carts").replaceChildren(...own.map(({ item }) => item));
    element("own-section").hidden = own.length === 0;
    element("starters").replaceChildren(...starters);
    if (!this.box.open) this.box.showModal();
    this.box.querySelector<HTMLElement>(".card button")?.focus();
  }

  private ownCard({ cart, title }: Listed, time: number, cover: Bytes): HTMLElement {
    const style = { dateStyle: "medium", timeStyle: "short" } as const;
    const date = new Date(time).toLocaleString(document.documentElement.lang, style);
    const item = card(title, date, cover, () =>
      attempt(() => {
        this.choose(cart);
      }),
    );
    const remove = button(() => this.remove(cart, title), "×");
    remove.className = "remove";
    remove.title = remove.ariaLabel = say("deleteNamed", title);
    item.append(remove);
    return item;
  }

  private starterCard({ cart, title, description }: Listed, cover: Bytes): HTMLElement {
    const start = (suggestion: string) => () => attempt(() => this.startFrom(cart, suggestion));
    if (cart !== TEMPLATE) return card(title, description, cover, start(say("myCopyOf", title)));
    const item = card(say("template"), say("templateHelp"), cover, start(say("myGame")));
    item.classList.add("first");
    return item;
  }

  private async startFrom(from: string, suggestion: string): Promise<void> {
    const title = await askText(say("nameGame"), say("nameGameHelp"), suggestion);
    if (title === undefined) return;
    const stem = slug(title.replaceAll(/[^ -~]/g, " "));
    this.create(from, title, { id: `${stem}-${randomName(4)}`, title });
  }

  private async openPack(file: File): Promise<void> {
    const [, name = "", kind] = /^(.*)\.(cart|zip|lua)$/i.exec(file.name) ?? [];
    if (!kind) throw new Error(say("notPack", file.name));
    if (file.size > CART_LIMIT) throw new Error(say("tooLarge", file.name));
    // A lone Lua file takes in what lies beside it, so each file has a folder to itself.
    const path = `${SCRATCH}/${randomName(4)}/${slug(name)}.${kind}`;
    this.link.order({ put: path }, new Uint8Array(await file.arrayBuffer()));
    try {
      this.create(path, name, null);
    } finally {
      this.link.order({ remove: path });
    }
  }

  private create(from: string, name: string, identity: Identity | null): void {
    const folder = newFolder(name);
    this.link.order({ create: { from, folder, identity } });
    this.choose(folder);
  }

  private choose(cart: string): void {
    this.box.close();
    this.open(cart);
  }

  private async remove(cart: string, title: string): Promise<void> {
    if (!(await confirm(say("deleteNamed", title), say("noUndo"), say("delete")))) return;
    for (const name of this.carts.namesIn(cart)) this.carts.write(`${cart}/${name}`, null);
    this.show();
  }
}
