// The code pane: a cart's files, the editor, and the cart's errors.

import { isTouch } from "../page/dom.ts";
import type { Carts } from "./carts.ts";
import { askText, confirm, notify } from "./dialogs.ts";
import { button, element, make, onClick, onFiles } from "./dom.ts";
import { Editor } from "./editor.ts";
import type { Problem } from "./orders.ts";
import { isTextPath } from "./text.ts";
import { say } from "./words.ts";

const MAIN = "main.lua";
/** The most that a cart's files may hold together. It is `CART_LIMIT` in the console. */
export const CART_LIMIT = 64 << 20;
const MEDIA_KINDS = /\.(png|jpe?g|bmp|gif|ase|aseprite|wav|og[ga]|mp3|flac|aiff?|[to]tf|ttc)$/i;

/** Whether every system could have a file of this name. */
export function isPlain(name: string): boolean {
  const isPlainPart = (part: string) => /^[^.\s]/.test(part) && !/[<>:"|?*\\\p{Cc}]/u.test(part);
  return name.length <= 120 && name.split("/").every(isPlainPart) && name !== "Cargo.toml";
}

/** The order of the list: `main.lua`, the text at the top, that in folders, and then the rest. */
function rank(name: string): number {
  if (name === MAIN) return 0;
  if (!isTextPath(name)) return 3;
  return name.includes("/") ? 2 : 1;
}

export class CodePane {
  readonly editor: Editor;
  private cart = "";
  /** The file that is shown, by its path within the cart. */
  private name = MAIN;
  private problems: Problem[] = [];
  /** What the list of files was last made from. */
  private listed = "";
  private readonly carts: Carts;

  constructor(carts: Carts) {
    this.carts = carts;
    this.editor = new Editor(element("editor"), carts);
    onClick("choose-file", () => element("file-list").classList.toggle("open"));
    element("editor").addEventListener("pointerdown", () => {
      element("file-list").classList.remove("open");
    });
    onClick("new-file", () => this.newFile());
    onClick("add-files", () => {
      element("file-input").click();
    });
    onClick("delete-file", () => this.deleteFile());
    onClick("undo", () => {
      this.editor.undo();
    });
    onClick("redo", () => {
      this.editor.redo();
    });
    onFiles("file-input", element("code"), (files) => this.addFiles(files));
  }

  show(cart: string, problems: Problem[]): void {
    if (cart !== this.cart) this.name = MAIN;
    this.cart = cart;
    this.problems = problems.map((problem) => this.locate(problem));
    element("problems").replaceChildren(...this.problems.map((problem) => this.linkTo(problem)));
    this.update();
  }

  /** Shows the files as they are now. */
  update(): void {
    if (!this.carts.read(this.pathOf(this.name))) this.name = MAIN;
    const isText = this.editor.show(this.pathOf(this.name));
    element("editor").hidden = !isText;
    element("not-text").hidden = isText;
    element("file-name").textContent = this.name;
    element("delete-file").toggleAttribute("disabled", this.name === MAIN);
    for (const id of ["undo", "redo"]) element(id).toggleAttribute("disabled", !isText);
    const here = this.problems.filter((problem) => problem.file === this.name);
    this.editor.mark(here.flatMap(({ line, message }) => (line === null ? [] : { line, message })));
    this.listFiles();
  }

  private pathOf(name: string): string {
    return `${this.cart}/${name}`;
  }

  private open(name: string): void {
    this.name = name;
    this.update();
    element("file-list").classList.remove("open");
    // On a phone this would bring up the keyboard for someone who may only want to read.
    if (!isTouch()) this.editor.focus();
  }

  private listFiles(): void {
    const names = this.carts.namesIn(this.cart);
    names.sort((first, second) => rank(first) - rank(second) || first.localeCompare(second));
    const broken = this.problems.map((problem) => problem.file);
    // A button that is replaced between a press and its release is never clicked.
    const listed = JSON.stringify([names, broken, this.name]);
    if (listed === this.listed) return;
    this.listed = listed;
    const buttons = names.map((name) => {
      const item = button(() => {
        this.open(name);
      }, name);
      item.title = name;
      if (name === this.name) item.setAttribute("aria-current", "true");
      item.classList.toggle("media", !isTextPath(name));
      item.classList.toggle("broken", broken.includes(name));
      return item;
    });
    element("file-list").replaceChildren(...buttons);
  }

  /** An error inside one of the SDK's modules is shown at the cart's own call that led to it. */
  private locate(problem: Problem): Problem {
    if (this.carts.read(this.pathOf(problem.file))) return problem;
    for (const call of problem.stack) {
      const [, file = "", line] = /^(.+?):(\d+):/.exec(call) ?? [];
      if (this.carts.read(this.pathOf(file))) return { ...problem, file, line: Number(line) };
    }
    return problem;
  }

  private linkTo({ file, line, message }: Problem): HTMLElement {
    const goThere = () => {
      this.open(file);
      if (line !== null && this.name === file) this.editor.goTo(line);
    };
    return button(goThere, make("b", line === null ? file : `${file}:${String(line)}`), message);
  }

  /** The file that has this name, on a system that ignores case. */
  private existing(name: string): string | undefined {
    return this.carts.namesIn(this.cart).find((it) => it.toLowerCase() === name.toLowerCase());
  }

  private async newFile(): Promise<void> {
    const whole = (typed: string) => (/\.\w+$/.test(typed) ? typed : `${typed}.lua`);
    const objection = (typed: string) => {
      const name = whole(typed);
      if (!isPlain(name) || !isTextPath(name)) return say("badName");
      const isFolder = this.carts.namesIn(this.pathOf(name)).length > 0;
      const isInFile = this.carts.namesIn(this.cart).some((it) => name.startsWith(`${it}/`));
      return this.existing(name) || isFolder || isInFile ? say("nameTaken") : undefined;
    };
    const typed = await askText(say("newFile"), say("newFileHelp"), "", objection);
    if (typed === undefined) return;
    this.carts.write(this.pathOf(whole(typed)), new Uint8Array());
    this.open(whole(typed));
  }

  private async addFiles(files: File[]): Promise<void> {
    const { cart } = this;
    for (const file of files) {
      const isKnown = isPlain(file.name) && (isTextPath(file.name) || MEDIA_KINDS.test(file.name));
      const sizes = this.carts.namesIn(cart).map((it) => this.carts.read(`${cart}/${it}`)?.length);
      const size = sizes.reduce<number>((sum, each) => sum + (each ?? 0), file.size);
      const bytes = isKnown && size <= CART_LIMIT && (await file.arrayBuffer().catch(() => null));
      if (!bytes) {
        notify(say(size > CART_LIMIT ? "tooLarge" : "notAdded", file.name));
        continue;
      }
      const old = this.existing(file.name);
      if (old && !(await confirm(say("replaceFile", old), say("noUndo"), say("replace")))) continue;
      this.carts.write(`${cart}/${old ?? file.name}`, new Uint8Array(bytes));
      this.open(old ?? file.name);
    }
  }

  private async deleteFile(): Promise<void> {
    const path = this.pathOf(this.name);
    if (await confirm(say("deleteNamed", this.name), say("noUndo"), say("delete"))) {
      this.carts.write(path, null);
    }
  }
}
