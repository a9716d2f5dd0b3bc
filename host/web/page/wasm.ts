// The WebAssembly half of the console, and all that passes between it and the page.

/** The same as `Input` in `src/message.rs`. */
export type Input =
  | { key_down: [key: string, chord: boolean] }
  | { key_up: string }
  | { text: string }
  | { paste: string }
  | { layout: [us: string, printed: string][] }
  | { pointer: [x: number, y: number] }
  | { mouse: [button: number, down: boolean] }
  | { wheel: number }
  | { pad_connected: [pad: number, name: string] }
  | { pad_disconnected: number }
  | { pad_button: [pad: number, button: string, down: boolean] }
  | { pad_stick: [pad: number, isRight: boolean, x: number, y: number] }
  | { focus: boolean }
  | { fullscreen: boolean }
  | { room: boolean }
  | { link_copied: Empty }
  | { touch_pad: Empty }
  | { warning: string };

export type SendInput = (input: Input) => void;

/** The same as `Message` in `src/message.rs`. */
export type Message =
  | { start: { address: string; locale: string; link: Link; has_storage: boolean } }
  | { dropped: string }
  | { input: Input }
  | { hidden: Empty }
  | { inspect: Empty }
  | { run_job: number }
  | { job_ended: number }
  | { job_lost: [ticket: number, cause: string] }
  | { playground: object };

export interface Link {
  game: string | null;
  preset: string | null;
  set: string[];
  seed: string | null;
}

export interface View {
  fullscreen: boolean;
  crt: boolean;
  wants_text: boolean;
  language: string;
  offers_workshop: boolean;
  shows_workshop: boolean;
}

export type Bytes = Uint8Array<ArrayBuffer>;
export type Empty = Record<string, never>;

/** One function for each `Request` in `src/page.rs`. The bytes are lent only for the call. */
export interface Requests {
  print(line: string): void;
  tell(text: string): void;
  read(key: string): Bytes | undefined;
  size(key: string): Bytes | undefined;
  write(key: string, bytes: Bytes): Bytes | undefined;
  append(key: string, bytes: Bytes): void;
  remove(key: string): void;
  keys(prefix: string): Bytes;
  download(name: string, bytes: Bytes): void;
  choose_file(): void;
  copy_link(query: [name: string, value: string][]): void;
  rumble(order: [pad: number, hundredths: number, frames: number]): void;
  view(view: View): void;
  inspected(state: { frame: number; hash: string }): void;
  start_job(job: [ticket: number, cart: number], bytes: Bytes): void;
  cancel_job(ticket: number): void;
  job_ended(nothing: Empty, bytes: Bytes): void;
  saved(path: string, bytes: Bytes): void;
  playground(news: object, bytes: Bytes): void;
}

export type Pixels = Uint8ClampedArray<ArrayBuffer>;
export type Present = (picture: Pixels, side: Pixels | undefined, samples: Int16Array) => void;

export interface Machine {
  send(message: Message, bytes?: Uint8Array): void;
  /** Runs a sixtieth of a second. */
  tick(): void;
}

interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  cartwheel_reserve(length: number): number;
  cartwheel_receive(jsonLength: number): void;
  cartwheel_tick(): void;
}

export const WIDTH = 256;
export const HEIGHT = 224;
/** The width of the rules panel beside the picture. */
export const SIDE_WIDTH = 168;
/** WASI's answer for a call that the system does not have. */
const NOT_SUPPORTED = 52;

/** Starts a copy of the module. */
export async function instantiate(
  wasm: Bytes,
  requests: Partial<Requests>,
  present?: Present,
): Promise<Machine> {
  // The buffer is replaced whenever the memory grows, so no view of it may be kept.
  const buffer = () => exports.memory.buffer;
  const bytesAt = (start: number, length: number) => new Uint8Array(buffer(), start, length);
  const textAt = (start: number, length: number) =>
    new TextDecoder().decode(bytesAt(start, length));
  let answer: Bytes | undefined;

  const page = {
    request(json: number, jsonLength: number, bytes: number, length: number) {
      const request = JSON.parse(textAt(json, jsonLength)) as Record<string, unknown>;
      for (const [name, argument] of Object.entries(request)) {
        const handle = requests[name as keyof Requests] as (it: unknown, bytes: Bytes) => unknown;
        answer = handle(argument, bytesAt(bytes, length)) as Bytes | undefined;
      }
      return answer?.length ?? -1;
    },
    copy_answer(destination: number) {
      if (answer) bytesAt(destination, answer.length).set(answer);
    },
    present(rgba: number, side: number, sideWidth: number, samples: number, count: number) {
      const pixels = (start: number, width: number) =>
        new Uint8ClampedArray(buffer(), start, width * HEIGHT * 4);
      const panel = sideWidth ? pixels(side, sideWidth) : undefined;
      present?.(pixels(rgba, WIDTH), panel, new Int16Array(buffer(), samples, count));
    },
    elapsed_ms: () => performance.now(),
    date_ms: () => Date.now(),
  };

  // Rust's standard library seeds its hash tables, looks at the environment and prints a panic.
  const system: Record<string, (...numbers: number[]) => number> = {
    random_get(start = 0, length = 0) {
      crypto.getRandomValues(bytesAt(start, length));
      return 0;
    },
    environ_sizes_get(count = 0, size = 0) {
      bytesAt(count, 4).fill(0);
      bytesAt(size, 4).fill(0);
      return 0;
    },
    environ_get: () => 0,
    fd_write(_file, pieces = 0, count = 0, written = 0) {
      const [start = 0, length = 0] = new Uint32Array(buffer(), pieces, count * 2);
      console.error(textAt(start, length));
      new DataView(buffer()).setUint32(written, length, true);
      return 0;
    },
  };
  const others = new Proxy(system, {
    get: (_, name: string) => system[name] ?? (() => NOT_SUPPORTED),
  });

  const imports = { page, env: others, wasi_snapshot_preview1: others };
  const { instance } = await WebAssembly.instantiate(wasm, imports);
  const exports = instance.exports as unknown as Exports;
  exports._initialize();

  return {
    send(message, bytes = new Uint8Array()) {
      const json = new TextEncoder().encode(JSON.stringify(message));
      const length = json.length + bytes.length;
      const inbox = bytesAt(exports.cartwheel_reserve(length), length);
      inbox.set(json);
      inbox.set(bytes, json.length);
      exports.cartwheel_receive(json.length);
    },
    tick() {
      exports.cartwheel_tick();
    },
  };
}
