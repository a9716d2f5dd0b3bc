// The script of a site: the console, with the playground around it.
//
// The console decides what is being played. Whenever that is one of the player's own carts, the bar offers
// its code and its downloads, however the player came to it.

import { startConsole } from "../page/console.ts";
import { hasMode, isTouch } from "../page/dom.ts";
import type { Machine } from "../page/wasm.ts";
import { Carts, isOwn } from "./carts.ts";
import { CodePane } from "./code.ts";
import { attempt, listenToDialogs, notify } from "./dialogs.ts";
import { dialog, element, onClick } from "./dom.ts";
import { downloadPack, downloadPage } from "./downloads.ts";
import { makeExample, putStarters } from "./examples.ts";
import { giveKeysToGame, shareKeys } from "./keys.ts";
import { ConsoleLink, type Playing } from "./orders.ts";
import { Output } from "./output.ts";
import { Picker } from "./picker.ts";
import { say, translatePage } from "./words.ts";

/** Whether there is room for the code and the workshop at once. narrow.css has the same test. */
const roomy = matchMedia("(min-width: 1000px)");

const link = new ConsoleLink();
const carts = new Carts(link, {
  conflict(path, other) {
    const inCart = (whole: string) => whole.split("/").slice(2).join("/");
    notify(say("conflict", inCart(path), inCart(other)));
  },
  keeps(isKept) {
    document.body.classList.toggle("not-kept", !isKept);
  },
});
const code = new CodePane(carts);
const output = new Output();
const picker = new Picker(link, carts, open);
let playing: Playing | null = null;
let wantsCode = false;
let hasWarnedOfLooseFiles = false;

/** The game in progress, if its cart is one of the player's own. */
function ownGame(): Playing | undefined {
  return playing && isOwn(playing.cart) ? playing : undefined;
}

function setClass(name: string, on: boolean): void {
  // `toggle` leaves the attribute alone if it need not change, so the observer below is not called again.
  document.body.classList.toggle(name, on);
}

function layOut(): void {
  const showsCode = ownGame() !== undefined && wantsCode && (roomy.matches || !hasMode("workshop"));
  setClass("coding", showsCode);
  setClass("own", ownGame() !== undefined);
  setClass("copyable", playing?.is_lua === true && !ownGame());
  element("show-code").ariaPressed = String(showsCode);
  element("show-workshop").ariaPressed = String(hasMode("workshop"));
  element("show-code").classList.toggle("broken", Boolean(ownGame()?.problems.length));
}

function follow(now: Playing | null): void {
  const hasMoved = now?.cart !== playing?.cart;
  playing = now;
  const own = ownGame();
  if (own) code.show(own.cart, own.problems);
  element("cart-title").textContent = own?.title ?? "";
  layOut();
  if (hasMoved) showAddress();
}

/** The address names the cart, so that a reload or a bookmark comes back to it. */
function showAddress(): void {
  const own = ownGame();
  // The address of an example holds the example itself.
  if (own && carts.isDraft(own.cart)) return;
  const address = new URL(location.href);
  address.hash = own ? `edit=${encodeURIComponent(own.cart)}` : "";
  if (own) address.search = "";
  history.replaceState(null, "", address);
}

function showTools(): void {
  wantsCode = true;
  link.order({ workshop: roomy.matches });
  layOut();
  giveKeysToGame();
}

function open(cart: string): void {
  carts.flush();
  if (cart !== playing?.cart) {
    output.clear();
    link.order({ open: cart });
  }
  showTools();
}

function openExample(query: URLSearchParams): void {
  open(makeExample(link, carts, query));
  // An example is about its code, and the picture is larger without the workshop.
  link.order({ workshop: false });
}

function followAddress(): void {
  const query = new URLSearchParams(location.hash.slice(1));
  const cart = query.get("edit");
  if (query.has("example"))
    void attempt(() => {
      openExample(query);
    });
  else if (cart && isOwn(cart) && carts.read(`${cart}/main.lua`)) open(cart);
  else if (cart !== null) picker.show();
}

function takeChange(path: string): void {
  const own = ownGame();
  if (!own || !path.startsWith(`${own.cart}/`)) return;
  code.update();
  // The cart has been deleted, here or in another tab.
  if (carts.namesIn(own.cart).length === 0) link.order({ launcher: {} });
}

function takeSaved(path: string, lent: Uint8Array<ArrayBuffer>): void {
  // A hidden file, such as the game that a copy takes over from, is no part of the cart.
  if (path.includes("/.")) return;
  if (isOwn(path)) {
    carts.takeSaved(path, lent.slice());
  } else if (!hasWarnedOfLooseFiles) {
    hasWarnedOfLooseFiles = true;
    notify(say("looseFile"));
  }
}

function listenToBar(): void {
  const command = (id: string, act: () => void) => {
    onClick(id, () => {
      carts.flush();
      giveKeysToGame();
      act();
    });
  };
  command("home", () => link.order({ launcher: {} }));
  for (const id of ["make", "carts"]) {
    command(id, () => {
      picker.show();
    });
  }
  command("manual", () => window.open("manual/index.html", "manual"));
  command("edit", () => {
    output.clear();
    link.order({ copy: {} });
    showTools();
  });
  command("restart", () => {
    // The game must take in the newest code before it starts again.
    link.machine?.tick();
    link.order({ restart: {} });
  });
  command("show-code", () => {
    wantsCode = !document.body.classList.contains("coding");
    if (wantsCode && !roomy.matches) link.order({ workshop: false });
    layOut();
    if (wantsCode && !isTouch()) code.editor.focus();
  });
  command("show-workshop", () => link.order({ workshop: !hasMode("workshop") }));
  command("download", () => {
    dialog("downloads").showModal();
  });
  for (const [id, save] of [
    ["download-page", downloadPage],
    ["download-pack", downloadPack],
  ] as const) {
    onClick(id, async () => {
      dialog("downloads").close();
      const own = ownGame();
      if (own)
        await attempt(
          () => save(link, own),
          (why) => say("notDownloaded", why),
        );
    });
  }
}

async function attach(machine: Machine): Promise<void> {
  link.machine = machine;
  link.onPlaying = follow;
  putStarters(link);
  await carts.open();
  carts.onChange = takeChange;
  carts.onDraftKept = showAddress;
  carts.onReload = () => {
    code.update();
  };
  listenToBar();
  listenToDialogs();
  shareKeys(link, carts);
  roomy.addEventListener("change", layOut);
  // The console opens and closes the workshop too, and the body's class says so.
  new MutationObserver(layOut).observe(document.body, { attributeFilter: ["class"] });
  addEventListener("hashchange", followAddress);
  followAddress();
  element("bar").inert = false;
}

new MutationObserver(() => {
  translatePage();
  code.editor.translate();
}).observe(document.documentElement, { attributeFilter: ["lang"] });

startConsole({
  attach,
  requests: {
    saved: takeSaved,
    playground(news, bytes) {
      link.hear(news, bytes);
    },
    print(line) {
      console.log(line);
      output.print(line);
    },
  },
});
