// Keeps the files of the player's carts in IndexedDB, and in step between tabs.
//
// A file is replaced only by a tab that has seen the stored version. Otherwise the late version goes
// beside it under another name. The database cannot be waited for while a tab closes, so the changes
// that are still on their way are then also left in `localStorage`, for the next tab to finish.

import { bytesOf } from "../page/files.ts";
import { result } from "../page/games.ts";
import { textOf } from "../page/storage.ts";
import type { Bytes } from "../page/wasm.ts";

const NAME = "cartwheel-playground";
const STORE = "files";
const UNFINISHED = `${NAME}/unfinished/`;

/** A version of a file. With no bytes it removes the file. */
interface Version {
  path: string;
  bytes: Bytes | null;
  /** The tab that made it, and how many that tab had made. */
  tab: string;
  serial: number;
  time: number;
  /** The name of the stored version that it was made from. */
  parent?: string;
}

export interface KeeperEvents {
  /** A stored file is not what this tab last knew it to be. */
  changed(path: string, bytes: Bytes | null, time: number): void;
  /** Another tab had changed a file, so this tab's version is now at `other`. */
  conflict(path: string, other: string): void;
  /** Says whether the browser is storing changes. */
  keeps(isKept: boolean): void;
}

export function randomName(bytes: number): string {
  const numbers = Array.from(crypto.getRandomValues(new Uint8Array(bytes)));
  return numbers.map((number) => number.toString(16).padStart(2, "0")).join("");
}

function nameOf(version: Version): string {
  return `${version.tab}-${String(version.serial)}`;
}

function isSame(first: Bytes | null, second: Bytes | null): boolean {
  return first?.length === second?.length && !first?.some((byte, at) => byte !== second?.[at]);
}

/** Stores a version over the one that is there. If it has to go under another path, this gives that. */
function place(store: IDBObjectStore, version: Version, stored?: Version): string | undefined {
  if (stored?.tab === version.tab && stored.serial >= version.serial) return undefined;
  if (!stored || stored.tab === version.tab || nameOf(stored) === version.parent) {
    if (version.bytes) store.put(version);
    else store.delete(version.path);
    return undefined;
  }
  if (!version.bytes || isSame(version.bytes, stored.bytes)) return undefined;
  const other = version.path.replace(/(\.[^./]*)?$/, `-conflict-${nameOf(stored)}$1`);
  store.put({ ...version, path: other });
  return other;
}

export class Keeper {
  private readonly tab = randomName(3);
  private serial = 0;
  private database: IDBDatabase | undefined;
  private otherTabs: BroadcastChannel | undefined;
  /** The name of the version of each file that this tab has. */
  private readonly known = new Map<string, string>();
  /** The newest version of each file that is not yet stored, and those that are on their way. */
  private readonly unstored = new Map<string, Version>();
  private readonly sent = new WeakSet<Version>();
  private isFailing = false;
  private readonly events: KeeperEvents;

  constructor(events: KeeperEvents) {
    this.events = events;
  }

  /** Tells of every stored file, and from then on of each one that another tab changes. */
  async open(): Promise<void> {
    addEventListener("pagehide", this.leaveUnfinished);
    document.addEventListener("visibilitychange", this.leaveUnfinished);
    addEventListener("beforeunload", (event) => {
      if (this.isFailing && this.unstored.size > 0) event.preventDefault();
    });
    try {
      // A browser that blocks storage may refuse this too.
      this.otherTabs = new BroadcastChannel(NAME);
      const request = indexedDB.open(NAME, 1);
      request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "path" });
      this.database = await result(request);
    } catch {
      this.setFailing(true);
      return;
    }
    this.otherTabs.onmessage = ({ data }: MessageEvent<string[]>) => void this.refresh(data);
    // A tab that the browser has frozen misses those messages.
    addEventListener("focus", () => void this.refresh());
    await this.refresh();
  }

  save(path: string, bytes: Bytes | null): void {
    const parent = this.known.get(path);
    const serial = ++this.serial;
    this.unstored.set(path, { path, bytes, tab: this.tab, serial, time: Date.now(), parent });
    // Files that are saved together are stored together, so there is never half a cart.
    queueMicrotask(() => void this.storeAll());
  }

  private async storeAll(): Promise<void> {
    const versions = [...this.unstored.values()].filter((version) => !this.sent.has(version));
    if (versions.length === 0) return;
    for (const version of versions) this.sent.add(version);
    try {
      const others = await this.store(versions);
      for (const version of versions) {
        if (this.unstored.get(version.path) === version) this.unstored.delete(version.path);
        // The refresh below then finds out whether this is what was stored.
        if (version.bytes) this.known.set(version.path, nameOf(version));
        else this.known.delete(version.path);
      }
      this.setFailing(false);
      if (this.unstored.size === 0) this.leaveUnfinished();
      await this.refresh([...versions.map((version) => version.path), ...others]);
    } catch {
      // They are tried again with the next change.
      for (const version of versions) this.sent.delete(version);
      this.setFailing(true);
    }
  }

  /** Stores versions all at once, and gives the paths of those that had to go beside another. */
  private async store(versions: Version[]): Promise<string[]> {
    if (!this.database) throw new Error("there is no database");
    const transaction = this.database.transaction(STORE, "readwrite");
    const store = transaction.objectStore(STORE);
    const conflicts = new Map<string, string>();
    for (const version of versions) {
      const request = store.get(version.path) as IDBRequest<Version | undefined>;
      request.onsuccess = () => {
        try {
          const other = place(store, version, request.result);
          if (other) conflicts.set(version.path, other);
        } catch {
          transaction.abort();
        }
      };
    }
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = reject;
    });
    for (const [path, other] of conflicts) this.events.conflict(path, other);
    const others = [...conflicts.values()];
    this.otherTabs?.postMessage([...versions.map((version) => version.path), ...others]);
    return others;
  }

  /** Tells of the changes to these files, or to any. */
  private async refresh(paths?: string[]): Promise<void> {
    if (!this.database) return;
    if (!paths) await this.finishForOthers();
    let stored: (Version | undefined)[];
    try {
      const store = this.database.transaction(STORE).objectStore(STORE);
      const read = (path: string) => result(store.get(path) as IDBRequest<Version | undefined>);
      stored = await (paths
        ? Promise.all(paths.map(read))
        : result(store.getAll() as IDBRequest<Version[]>));
    } catch {
      this.setFailing(true);
      return;
    }
    const found = new Map(stored.filter((it) => it !== undefined).map((it) => [it.path, it]));
    for (const path of paths ?? new Set([...this.known.keys(), ...found.keys()])) {
      const version = found.get(path);
      if (this.unstored.has(path) || this.known.get(path) === (version && nameOf(version)))
        continue;
      if (version) this.known.set(path, nameOf(version));
      else this.known.delete(path);
      this.events.changed(path, version?.bytes ?? null, version?.time ?? 0);
    }
  }

  private readonly leaveUnfinished = (): void => {
    const asText = ({ bytes, ...rest }: Version) => ({ ...rest, text: bytes && textOf(bytes) });
    try {
      if (this.unstored.size === 0 || !this.database) {
        localStorage.removeItem(UNFINISHED + this.tab);
      } else {
        const versions = [...this.unstored.values()].map(asText);
        localStorage.setItem(UNFINISHED + this.tab, JSON.stringify(versions));
      }
    } catch {
      // The database may still get them.
    }
  };

  /** Stores what other tabs had no time to. */
  private async finishForOthers(): Promise<void> {
    type Left = Omit<Version, "bytes"> & { text: string | null };
    try {
      for (const key of Object.keys(localStorage)) {
        if (!key.startsWith(UNFINISHED) || key === UNFINISHED + this.tab) continue;
        const left = JSON.parse(localStorage.getItem(key) ?? "[]") as Left[];
        await this.store(
          left.map(({ text, ...rest }) => ({
            ...rest,
            bytes: text === null ? null : bytesOf(text),
          })),
        );
        localStorage.removeItem(key);
      }
    } catch {
      // They stay where they are, for the next try.
    }
  }

  private setFailing(isFailing: boolean): void {
    this.isFailing = isFailing;
    this.events.keeps(!isFailing);
  }
}
