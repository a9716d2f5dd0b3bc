// Kept games in a page: after a reload, in two tabs, in a new version, and with a full store.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Desk, eventually, launch, repository, Tab } from "./rig.mjs";

const browser = await launch();
after(() => browser.close());

/** Over 4 MiB of objects as keys, so that its memory is in several pieces, and a waiting coroutine. */
const HOARD = `
local keys, values = {}, {}
for i = 1, 60000 do keys[i] = {} values[keys[i]] = i end
local count = coroutine.wrap(function() for i = 1, math.huge do coroutine.yield(i) end end)
local sum = 0
function _update()
  local i = count()
  sum = sum + values[keys[i * 97 % 60000 + 1]]
  keys[i], values[keys[i]] = { tostring(i) }, nil
  values[keys[i]] = i
  if input.pressed("a") then print("frame " .. i .. " sum " .. sum .. " VERSION") end
end
function _draw() gfx.clear(1) gfx.text(sum, 10, 10, 7) end`;

/** Waits until the database has what the page has written, and counts the games in it. */
function stored(tab) {
  return tab.game.evaluate(async () => {
    const result = (request) => new Promise((resolve) => (request.onsuccess = resolve));
    const database = (await result(indexedDB.open("cartwheel"))).target.result;
    const keys = await result(database.transaction("games").objectStore("games").getAllKeys());
    return new Set(keys.target.result.map((key) => key[1]).filter((file) => file.endsWith(".game")))
      .size;
  });
}

/** Loads the page again with no goodbye, presses these keys, and waits for a game. */
async function reopen(tab, url, ...keys) {
  await stored(tab);
  await tab.visit(url);
  await tab.start();
  await tab.step(2);
  await tab.tap(...keys);
  await eventually(async () => (await tab.step(), tab.frame()));
}

async function playHoard(t, desk) {
  const tab = await Tab.open(t, browser, `${await desk.serve()}/game.html`);
  await tab.start();
  await tab.tap("z");
  return tab;
}

function hoard(t) {
  const desk = new Desk(t, { "game/main.lua": HOARD.replace("VERSION", "one") });
  desk.export();
  return desk;
}

test("a reloaded page continues from its cache, with the frames of an unbroken game", async (t) => {
  const desk = hoard(t);
  const tab = await playHoard(t, desk);
  for (let round = 0; round < 2; round++) {
    await tab.step(2500);
    await tab.tap("Escape");
    const before = [await tab.frame(), await tab.hash()];
    await reopen(tab, tab.page.url(), "Enter");
    assert.deepEqual([await tab.frame(), await tab.hash()], before);
  }
  // A game that came from a cache can be rewound only as far as that.
  await tab.page.keyboard.down("Backspace");
  await tab.step(1500);
  assert.ok((await tab.frame()) > 4000);
  await tab.page.keyboard.up("Backspace");
  await tab.step(200);
  await tab.download(["F7"], desk.path("page.replay"));
  assert.match(desk.run("replay", "page.replay", "--headless"), /all \d{4} frames match/);
});

for (const game of ["tetris", "connect-four"]) {
  test(`${game} loses two seconds at most when its page is closed`, async (t) => {
    const desk = new Desk(t);
    const tab = await Tab.open(t, browser, desk.export(game));
    await tab.start();
    await tab.step(30);
    await tab.tap("z", "ArrowLeft", "z");
    await tab.step(400);
    const before = await tab.frame();
    await reopen(tab, tab.page.url(), "Enter");
    const lost = before - (await tab.frame());
    assert.ok(lost >= 0 && lost <= 120, `${lost} frames`);
  });
}

test("a cart with every kind of thing alive continues from its cache", async (t) => {
  const desk = new Desk(t);
  const tab = await Tab.open(t, browser, desk.export(repository("tests/carts/restless")));
  await tab.start();
  for (let round = 0; round < 3; round++) {
    await tab.tap("z", "z");
    await tab.step(1000);
    await reopen(tab, tab.page.url(), "Enter");
  }
  await tab.download(["F7"], desk.path("page.replay"));
  assert.match(desk.run("replay", "page.replay", "--headless"), /all \d{4} frames match/);
});

test("a new version opens on New game, and the old game keeps its old code", async (t) => {
  const desk = hoard(t);
  const tab = await playHoard(t, desk);
  await tab.step(100);
  desk.write("game/main.lua", HOARD.replace("VERSION", "two"));
  desk.export();
  await reopen(tab, tab.page.url(), "ArrowLeft", "Enter");
  await tab.tap("z", "z");
  assert.match(await tab.prints("sum"), / one$/);
  await reopen(tab, tab.page.url(), "Enter");
  await tab.tap("z");
  assert.match(await tab.prints("sum"), /^frame \d .* two$/);
});

test("two tabs that continue one game leave two", async (t) => {
  const tab = await playHoard(t, hoard(t));
  await tab.step(100);
  await reopen(tab, tab.page.url(), "Enter");
  const other = Object.assign(new Tab(), { page: await tab.page.context().newPage() });
  await other.page.goto(tab.page.url());
  await reopen(other, tab.page.url(), "Enter");
  await tab.step(200);
  await eventually(async () => (await other.step(60), (await stored(other)) === 2));
  await other.step(300);
  await other.tap("Escape");
  const before = [await other.frame(), await other.hash()];
  await reopen(other, tab.page.url(), "Enter");
  assert.deepEqual([await other.frame(), await other.hash()], before);
});

test("a browser that cannot store a game says so, and plays on", async (t) => {
  const prepare = () => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  };
  const tab = await Tab.open(t, browser, hoard(t).url("game.html"), { prepare });
  await tab.start();
  await tab.prints("This game will not be kept", 30);
  await tab.tap("z");
  await tab.prints("sum");
});
