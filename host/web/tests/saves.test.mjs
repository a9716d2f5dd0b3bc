// What a page keeps in the browser.

import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { after, test } from "node:test";
import { Desk, launch, Tab } from "./rig.mjs";

const browser = await launch();
after(() => browser.close());

const COUNTER = `
  function _update()
    if input.pressed("a") then save.write("count", (save.read("count") or 0) + 1) end
    if input.pressed("b") then print("count", save.read("count") or 0, ".") end
  end`;
const counter = (id) => ({ "game/main.lua": COUNTER, "game/cart.toml": `id = "${id}"` });
/** From play, through the pause menu's More, to "Back up saves". */
const BACK_UP = ["Escape", "ArrowUp", "ArrowUp", "Enter", ...Array(6).fill("ArrowDown"), "Enter"];

/** Starts a new game in the page, adds to its count, and returns the count. */
async function add(tab, times) {
  await tab.start();
  await tab.tap("F5", ...Array(times).fill("z"));
  return count(tab);
}

async function count(tab) {
  await tab.tap("x");
  return Number((await tab.prints("count\t")).split("\t")[1]);
}

function blockStorage() {
  Object.defineProperty(window, "localStorage", {
    get() {
      throw new DOMException("blocked", "SecurityError");
    },
  });
}

test("a save outlasts the page, and a new export of the game", async (t) => {
  const desk = new Desk(t, counter("counter"));
  const tab = await Tab.open(t, browser, desk.export());
  assert.equal(await add(tab, 2), 2);
  desk.write("game/main.lua", `${COUNTER}\n-- A later version.`);
  await tab.visit(desk.export());
  assert.equal(await add(tab, 1), 3);
});

test("a score is kept with the name that was typed", async (t) => {
  const code = `function _update()
    if input.pressed("a") then scores.submit(42) end
    if input.pressed("b") then print("top", scores.top()[1].name, scores.top()[1].value) end
  end`;
  const url = new Desk(t, { "game/main.lua": code }).export();
  const tab = await (await Tab.open(t, browser, url)).start();
  await tab.tap("z");
  await tab.step(120);
  await tab.tap("B", "O", "Enter");
  await tab.visit(url);
  await tab.start();
  await tab.tap("F5", "x");
  await tab.prints("top\tBO\t42");
});

test("games on one host cannot change each other's saves, even with one id", async (t) => {
  const desk = new Desk(t, counter("counter"));
  desk.export();
  copyFileSync(desk.path("game.html"), desk.path("copy.html"));
  desk.write("game/cart.toml", 'id = "other"');
  desk.run("export", "./game", "-o", "other/index.html");
  const host = await desk.serve();

  const tab = await Tab.open(t, browser, `${host}/game.html`);
  assert.equal(await add(tab, 2), 2);
  // The same id at a new address starts from a copy, as when a host moves each upload.
  for (const [page, times, expected] of [
    ["copy.html", 3, 5],
    ["other/", 1, 1],
    ["other/index.html?seed=1", 1, 2],
    ["game.html", 0, 2],
    ["copy.html", 0, 5],
  ]) {
    await tab.visit(`${host}/${page}`);
    assert.equal(await add(tab, times), expected, page);
  }
});

test("with storage blocked, play goes on with a warning and saves can be carried", async (t) => {
  const desk = new Desk(t, counter("counter"));
  const tab = await Tab.open(t, browser, desk.export(), { prepare: blockStorage });
  await tab.start();
  await tab.prints("This browser blocks saves");
  await tab.tap("z", "z", "z");
  await tab.download(BACK_UP, desk.path("mine.saves"));

  await tab.visit(desk.url("game.html"));
  assert.equal(await add(tab, 0), 0);
  const chooser = tab.page.waitForEvent("filechooser");
  await tab.tap("Escape", "ArrowUp", "Enter");
  await (await chooser).setFiles(desk.path("mine.saves"));
  await tab.page.waitForTimeout(500);
  await tab.tap("Escape");
  assert.equal(await count(tab), 3);
});

test("a sandboxed frame, which has no storage, still plays", async (t) => {
  const parent = '<iframe sandbox="allow-scripts" src="game.html" width="520" height="460">';
  const desk = new Desk(t, { ...counter("counter"), "parent.html": `${parent}</iframe>` });
  desk.export();
  const tab = await Tab.open(t, browser, `${await desk.serve()}/parent.html`);
  assert.equal(await add(tab, 2), 2);
});

test("with storage full, the player is told and the old save stays", async (t) => {
  const desk = new Desk(t, counter("counter"));
  const tab = await Tab.open(t, browser, desk.export());
  assert.equal(await add(tab, 2), 2);
  await tab.game.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await tab.tap("z");
  await tab.prints("storage is full");
  assert.equal(await count(tab), 3);
  await tab.visit(desk.url("game.html"));
  assert.equal(await add(tab, 0), 2);
});
