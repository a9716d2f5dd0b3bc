// The files of the player's carts. The code editor, the workshop and other tabs all change them, and this
// passes each change on to the rest. A path is the file's path in the page, such as `own/bees/main.lua`.

import type { Bytes } from "../page/wasm.ts";
import { Keeper, type KeeperEvents } from "./keeper.ts";
import type { ConsoleLink } from "./orders.ts";
import { decode, encode, merge } from "./text.ts";

/** How long the typing must stop before the game reloads. */
const PAUSE_MS = 450;

/** Whether a cart or file is among the player's own. `OWN_CARTS` in `src/store.rs` is this folder. */
export function isOwn(path: string): boolean {
  return path.startsWith("own/");
}

export class Carts {
  /** Is called when a file has been made, removed or changed, other than by typing. */
  onChange: (path: string) => void = () => undefined;
  /** Is called when the console has been given what was typed. */
  onReload: () => void = () => undefined;
  /** Is called when a draft has been changed, and so is kept from now on. */
  onDraftKept: () => void = () => undefined;
  /** The carts that are not stored until they are changed, so that examples do not pile up. */
  private readonly drafts = new Set<string>();
  private isMakingDraft = false;
  private readonly files = new Map<string, { bytes: Bytes; time: number }>();
  /** For each file with typing that the console has yet to get, the text that the console has. */
  private readonly behind = new Map<string, string>();
  private timer: ReturnType<typeof setTimeout> | undefined;
  private readonly keeper: Keeper;
  private readonly link: ConsoleLink;

  constructor(link: ConsoleLink, events: Omit<KeeperEvents, "changed">) {
    this.link = link;
    this.keeper = new Keeper({
      ...events,
      changed: (path, bytes, time) => {
        this.replace(path, bytes, time);
      },
    });
  }

  open(): Promise<void> {
    return this.keeper.open();
  }

  read(path: string): Bytes | undefined {
    return this.files.get(path)?.bytes;
  }

  /** The paths of a cart's files, within the cart. */
  namesIn(cart: string): string[] {
    const paths = [...this.files.keys()].filter((path) => path.startsWith(`${cart}/`));
    return paths.map((path) => path.slice(cart.length + 1));
  }

  /** When a cart was last changed. */
  timeOf(cart: string): number {
    const times = this.namesIn(cart).map((name) => this.files.get(`${cart}/${name}`)?.time ?? 0);
    return Math.max(0, ...times);
  }

  /** Makes a draft, whose files `fill` writes. */
  makeDraft(cart: string, fill: () => void): void {
    this.drafts.add(cart);
    this.isMakingDraft = true;
    try {
      fill();
    } finally {
      this.isMakingDraft = false;
    }
  }

  isDraft(cart: string): boolean {
    return this.drafts.has(cart);
  }

  /** Makes or replaces a file, or with no bytes removes it. */
  write(path: string, bytes: Bytes | null): void {
    this.store(path, bytes);
    this.replace(path, bytes, Date.now());
  }

  /** Keeps what was typed at once, and gives it to the console after a pause. */
  type(path: string, text: string): void {
    const before = this.read(path);
    if (!this.behind.has(path)) this.behind.set(path, (before && decode(before)) ?? "");
    this.keep(path, encode(text, before));
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.flush(), PAUSE_MS);
  }

  /** Gives the console all that was typed, and says whether there was any. */
  flush(): boolean {
    if (this.behind.size === 0) return false;
    for (const path of this.behind.keys()) this.link.order({ put: path }, this.read(path));
    this.behind.clear();
    this.onReload();
    return true;
  }

  /** Takes a file that the console has written: a save by the workshop, or part of a new cart. */
  takeSaved(path: string, saved: Bytes): void {
    const base = this.behind.get(path);
    const current = this.read(path);
    const typed = current && decode(current);
    const theirs = base === undefined ? undefined : decode(saved);
    if (base === undefined || typed === undefined || theirs === undefined) {
      this.keep(path, saved);
    } else {
      // The workshop has not seen the newest typing, so the file needs both changes.
      this.keep(path, encode(merge(base, typed, theirs), saved));
      this.behind.set(path, theirs);
    }
    this.onChange(path);
  }

  private keep(path: string, bytes: Bytes): void {
    this.files.set(path, { bytes, time: Date.now() });
    this.store(path, bytes);
  }

  private store(path: string, bytes: Bytes | null): void {
    if (this.isMakingDraft) return;
    const cart = path.split("/", 2).join("/");
    if (this.drafts.delete(cart)) {
      for (const name of this.namesIn(cart)) {
        this.keeper.save(`${cart}/${name}`, this.read(`${cart}/${name}`) ?? null);
      }
      this.onDraftKept();
    }
    this.keeper.save(path, bytes);
  }

  private replace(path: string, bytes: Bytes | null, time: number): void {
    this.behind.delete(path);
    if (bytes) {
      this.files.set(path, { bytes, time });
      this.link.order({ put: path }, bytes);
    } else {
      this.files.delete(path);
      this.link.order({ remove: path });
    }
    this.onChange(path);
  }
}
