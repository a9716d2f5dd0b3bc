// Starts the console in the page, and runs its frames.

import { chooser, field, hint, poster, setMode, stage } from "./dom.ts";
import { download, heldFiles, heldPlayer, takeFiles } from "./files.ts";
import { Gamepads, isAnyPadPressed } from "./gamepads.ts";
import { GameFiles } from "./games.ts";
import { Workers } from "./jobs.ts";
import { belongsToBrowser, listenToKeyboard, setTyping, setWorkshopKeys } from "./keyboard.ts";
import { Pacer } from "./pacer.ts";
import { listenToPointer } from "./pointer.ts";
import { draw, fitToStage, hasRoom, setFullscreen } from "./screen.ts";
import { Sound } from "./sound.ts";
import { hasStorage, storage } from "./storage.ts";
import { listenToTouchPad, showPadOnTouch } from "./touch.ts";
import {
  type Bytes,
  type Input,
  instantiate,
  type Link,
  type Machine,
  type Requests,
  type View,
} from "./wasm.ts";
import { words } from "./words.ts";

/** What a site adds to the console. */
export interface Extension {
  /** These take the place of the page's own. */
  requests: Partial<Requests>;
  /** Is called when the console has started. Its first frame waits for this. */
  attach(machine: Machine): Promise<void>;
}

const address = location.host + location.pathname;
const games = new GameFiles(address.replace(/index\.html$/, ""), () => {
  warnOnce(words().notKept);
});
const sound = new Sound();
const gamepads = new Gamepads(send);
/** The console, once it has started. */
let machine: Machine | undefined;
let inspected = { frame: 0, hash: "" };
/** The warnings that have been given, of those that are given only once. */
const warned = new Set<string>();

function send(input: Input): void {
  machine?.send({ input });
}

function warnOnce(warning: string): void {
  if (warned.has(warning)) return;
  warned.add(warning);
  // The console takes no message while it is making a request.
  queueMicrotask(() => {
    send({ warning });
  });
}

function tellOfRoom(): void {
  send({ room: hasRoom() });
}

function inspect(): typeof inspected {
  inspected = { frame: 0, hash: "" };
  machine?.send({ inspect: {} });
  return inspected;
}

function readLink(): Link {
  const query = new URLSearchParams(location.search);
  return {
    game: query.get("game"),
    preset: query.get("preset"),
    set: query.getAll("set"),
    seed: query.get("seed"),
  };
}

async function copyLink(query: [string, string][]): Promise<void> {
  const link = new URL(`?${new URLSearchParams(query).toString()}`, location.href).href;
  try {
    await navigator.clipboard.writeText(link);
    send({ link_copied: {} });
  } catch {
    // A frame, or a page on plain http, is not given the clipboard.
    prompt(words().copy, link);
  }
}

function show(view: View): void {
  document.documentElement.lang = view.language;
  field.placeholder = words().type;
  setMode("crt", view.crt);
  setMode("workshop", view.shows_workshop);
  setWorkshopKeys(view.offers_workshop);
  setTyping(view.wants_text);
  queueMicrotask(tellOfRoom);
  void setFullscreen(view.fullscreen).then((isDone) => {
    if (!isDone) send({ fullscreen: !view.fullscreen });
  });
}

/** Keeps the browser from doing things of its own with the player's presses. */
function claimInput(): void {
  // A dropped file would take the page's place, and a long press would open a menu.
  for (const type of ["dragover", "drop", "contextmenu"]) {
    addEventListener(type, (event) => {
      if (event.target !== field) event.preventDefault();
    });
  }
  // In a frame, the keys go to the page around it until it has the focus.
  addEventListener("pointerdown", () => {
    window.focus();
  });
  // A click on the picture must not take the focus from the text field.
  stage.addEventListener("mousedown", (event) => {
    event.preventDefault();
  });
  for (const type of ["keydown", "pointerup"]) {
    addEventListener(type, () => {
      sound.wake().catch(() => {
        send({ warning: words().silent });
      });
    });
  }
}

/** Waits for the first click, tap, key or pad button, which the game does not get. */
function firstPress(): Promise<void> {
  return new Promise((resolve) => {
    const stop = new AbortController();
    const start = () => {
      stop.abort();
      clearInterval(padWatch);
      resolve();
    };
    const padWatch = setInterval(() => {
      if (isAnyPadPressed()) start();
    }, 30);
    addEventListener("pointerup", start, { signal: stop.signal });
    const onKey = (event: KeyboardEvent) => {
      if (belongsToBrowser(event)) return;
      event.preventDefault();
      start();
    };
    addEventListener("keydown", onKey, { signal: stop.signal });
  });
}

async function load(wasm: Bytes, requests?: Partial<Requests>): Promise<Machine> {
  const workers = new Workers(wasm, (message, bytes) => machine?.send(message, bytes));
  return instantiate(
    wasm,
    {
      ...storage(games),
      download,
      view: show,
      print(line) {
        console.log(line);
      },
      tell(text) {
        console.info(text);
      },
      choose_file() {
        chooser.click();
      },
      copy_link: (query) => void copyLink(query),
      rumble([pad, hundredths, frames]) {
        gamepads.rumble(pad, hundredths / 100, (frames * 1000) / 60);
      },
      inspected(state) {
        inspected = state;
      },
      start_job([ticket, cart], request) {
        workers.start(ticket, { cart, request: request.slice() });
      },
      cancel_job(ticket) {
        workers.cancel(ticket);
      },
      saved() {
        warnOnce(words().editsNotKept);
      },
      ...requests,
    },
    (picture, side, samples) => {
      draw(picture, side);
      sound.play(samples);
    },
  );
}

function listen(): void {
  listenToKeyboard(send);
  listenToPointer(send);
  listenToTouchPad(send);
  new ResizeObserver(tellOfRoom).observe(stage);
  // The observer's first report may come after the first key.
  tellOfRoom();
  addEventListener("focus", () => {
    send({ focus: true });
  });
  addEventListener("blur", () => {
    send({ focus: false });
  });
  document.addEventListener("visibilitychange", () => {
    sound.setHidden(document.hidden);
    if (document.hidden) machine?.send({ hidden: {} });
  });
  document.addEventListener("fullscreenchange", () => {
    send({ fullscreen: Boolean(document.fullscreenElement) });
  });
}

async function run(extension?: Extension): Promise<void> {
  const link = readLink();
  const isGame = document.body.dataset.kind === "game" || link.game !== null;
  if (isGame) hint.textContent = words().start;
  const pressed = isGame ? firstPress() : undefined;

  const [loaded, files] = await Promise.all([
    heldPlayer().then((wasm) => load(wasm, extension?.requests)),
    heldFiles(),
  ]);
  await pressed;
  await games.open();

  const start = { address, locale: navigator.language, link, has_storage: hasStorage() };
  loaded.send({ start }, files);
  machine = loaded;
  await extension?.attach(loaded);
  poster.hidden = true;
  listen();
  takeFiles(loaded);

  const pacer = new Pacer();
  for (;;) {
    const now = await new Promise(requestAnimationFrame);
    if (document.hidden) continue;
    gamepads.poll();
    for (let frames = pacer.framesDue(now); frames > 0; frames--) loaded.tick();
  }
}

export function startConsole(extension?: Extension): void {
  Object.assign(window, {
    cartwheel: { frame: () => inspect().frame, hash: () => inspect().hash },
  });
  document.documentElement.lang = navigator.language.startsWith("zh") ? "zh" : "en";
  showPadOnTouch();
  fitToStage();
  claimInput();
  run(extension).catch((error: unknown) => {
    machine = undefined;
    hint.textContent = words().stopped + String(error);
    poster.hidden = false;
    reportError(error);
  });
}
