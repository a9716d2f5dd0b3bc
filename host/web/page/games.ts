// Kept games, in IndexedDB, which has room for them. The console cannot wait for a database within a
// frame. So this page's files are all read at the start, and each change is made here and stored after.

import type { Bytes } from "./wasm.ts";

const STORE = "games";

/** A file is stored in the pieces that were appended to it. */
type PieceKey = [page: string, file: string, start: number, end: number];
type Change = (store: IDBObjectStore) => void;

export function result<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => {
      resolve(request.result);
    };
    request.onerror = () => {
      reject(new Error(request.error?.message));
    };
  });
}

/** Every key that begins with these parts. A list sorts after any text or number. */
function keysUnder(...parts: string[]): IDBKeyRange {
  return IDBKeyRange.bound(parts, [...parts, []]);
}

function lengthOf(pieces: Bytes[]): number {
  return pieces.reduce((sum, piece) => sum + piece.length, 0);
}

export class GameFiles {
  private files = new Map<string, Bytes[]>();
  private database: IDBDatabase | undefined;
  private changes: Change[] = [];
  private readonly page: string;
  private readonly onFailure: () => void;

  /** `onFailure` is called when something cannot be stored. The files then last as long as the page. */
  constructor(page: string, onFailure: () => void) {
    this.page = page;
    this.onFailure = onFailure;
  }

  async open(): Promise<void> {
    try {
      const request = indexedDB.open("cartwheel", 1);
      request.onupgradeneeded = () => request.result.createObjectStore(STORE);
      this.database = await result(request);
      await this.load(this.database);
    } catch {
      this.database = undefined;
    }
  }

  keys(): string[] {
    return [...this.files.keys()];
  }

  size(file: string): number | undefined {
    const pieces = this.files.get(file);
    return pieces && lengthOf(pieces);
  }

  read(file: string): Bytes | undefined {
    const pieces = this.files.get(file);
    if (!pieces) return undefined;
    const bytes = new Uint8Array(lengthOf(pieces));
    let start = 0;
    for (const piece of pieces) {
      bytes.set(piece, start);
      start += piece.length;
    }
    return bytes;
  }

  write(file: string, bytes: Bytes): void {
    this.remove(file);
    this.append(file, bytes);
  }

  append(file: string, lent: Bytes): void {
    const bytes = lent.slice();
    const pieces = this.files.get(file) ?? [];
    const start = lengthOf(pieces);
    pieces.push(bytes);
    this.files.set(file, pieces);
    this.store((store) => {
      // If the stored file ends anywhere else, another tab has changed it.
      const last = store.openKeyCursor(keysUnder(this.page, file), "prev");
      last.onsuccess = () => {
        const end = (last.result?.key as PieceKey | undefined)?.[3] ?? 0;
        if (end !== start) store.transaction.abort();
      };
      store.put(bytes, [this.page, file, start, start + bytes.length] satisfies PieceKey);
    });
  }

  remove(file: string): void {
    this.files.delete(file);
    this.store((store) => store.delete(keysUnder(this.page, file)));
  }

  /** One frame's changes are stored together, so no game is dropped unless its successor is stored. */
  private store(change: Change): void {
    if (this.changes.push(change) > 1) return;
    queueMicrotask(() => {
      try {
        this.commit(this.changes.splice(0));
      } catch {
        this.onFailure();
      }
    });
  }

  private commit(changes: Change[]): void {
    const database = this.database;
    if (!database) throw new Error("there is no database");
    const transaction = database.transaction(STORE, "readwrite");
    transaction.onabort = () => {
      if (transaction.error) this.onFailure();
      // The console sees that its file is not as it left it, and writes the game anew.
      this.load(database).catch(this.onFailure);
    };
    try {
      for (const change of changes) change(transaction.objectStore(STORE));
    } catch (error) {
      transaction.abort();
      throw error;
    }
  }

  private async load(database: IDBDatabase): Promise<void> {
    const store = database.transaction(STORE).objectStore(STORE);
    const [keys, pieces] = await Promise.all([
      result(store.getAllKeys(keysUnder(this.page))),
      result(store.getAll(keysUnder(this.page)) as IDBRequest<Bytes[]>),
    ]);
    this.files = new Map();
    for (const [index, [, file]] of (keys as PieceKey[]).entries()) {
      const known = this.files.get(file) ?? [];
      known.push(...pieces.slice(index, index + 1));
      this.files.set(file, known);
    }
  }
}
