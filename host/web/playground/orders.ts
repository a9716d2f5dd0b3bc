// What the playground asks of the console, and what it hears. `src/playground/mod.rs` has the same lists.

import type { Bytes, Empty, Machine } from "../page/wasm.ts";

export interface Identity {
  id: string;
  title: string;
}

type Order =
  | { put: string }
  | { remove: string }
  | { list: string }
  | { create: { from: string; folder: string; identity: Identity | null } }
  | { open: string }
  | { copy: Empty }
  | { restart: Empty }
  | { launcher: Empty }
  | { workshop: boolean }
  | { pack: string }
  | { page: string };

export interface Problem {
  file: string;
  line: number | null;
  message: string;
  stack: string[];
}

export interface Playing {
  cart: string;
  title: string;
  is_lua: boolean;
  problems: Problem[];
}

export interface Listed {
  cart: string;
  title: string;
  description: string;
  is_lua: boolean;
}

/** It has one of these fields, and the bytes that came with that. */
interface News {
  playing?: Playing | null;
  listed?: Listed;
  pack?: { fault: string | null };
  page?: { title: string; cover: number[] };
  refused?: string;
  bytes: Bytes;
}

export class ConsoleLink {
  machine: Machine | undefined;
  onPlaying: (playing: Playing | null) => void = () => undefined;
  private answers: News[] = [];

  /** Gives an order, and returns the news that it brought. If it is refused, this throws. */
  order(order: Order, bytes?: Uint8Array): News[] {
    this.machine?.send({ playground: order }, bytes);
    const answers = this.answers.splice(0);
    for (const { refused } of answers) {
      if (refused !== undefined) throw new Error(refused);
    }
    return answers;
  }

  hear(heard: Omit<News, "bytes">, lent: Bytes): void {
    const { playing } = heard;
    if (playing === undefined) {
      this.answers.push({ ...heard, bytes: lent.slice() });
      return;
    }
    // The console takes no order while it is making a request.
    queueMicrotask(() => {
      this.onPlaying(playing);
    });
  }
}
