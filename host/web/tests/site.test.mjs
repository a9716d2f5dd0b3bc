// A site: its launcher, the Rust games, and replays between it and the desktop.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { after, test } from "node:test";
import { Desk, eventually, launch, repository, Tab } from "./rig.mjs";

const browser = await launch();
after(() => browser.close());

const GAMES = readdirSync(repository("carts"));
const KEYS = { a: "z", left: "ArrowLeft", down: "ArrowDown", right: "ArrowRight", up: "ArrowUp" };
const MOVES = ["a", "left", "a", "down", "a", "right", "right", "a", "up", "a"];

async function site(t, files, ...carts) {
  const desk = new Desk(t, files);
  desk.run("site", "-o", "site", ...carts);
  const url = desk.url("site/index.html");
  return { desk, url, tab: await (await Tab.open(t, browser, url)).started() };
}

/** Drops a replay on the page, and waits for the word that all its frames match. */
async function verify(tab, path) {
  await tab.drop(path);
  assert.match(await tab.prints(path.split("/").at(-1), 120), /all [\d,]+ frames match/);
}

test("the launcher starts a game, and a link starts a named cart with its rules", async (t) => {
  const files = {
    "mine/cart.toml": 'id = "../my game"',
    "mine/main.lua": "function _init() print('speed', rules.speed) end function _draw() end",
    "mine/rules.toml": "speed = 1",
  };
  const { tab, url } = await site(t, files, "./mine");
  await tab.step(30);
  assert.equal(await tab.frame(), 0);
  assert.ok((await tab.mebibytes()) < 128);
  await tab.tap("Enter");
  await tab.step(120);
  assert.ok((await tab.frame()) > 0);

  await tab.visit(`${url}?game=${encodeURIComponent("../my game")}&set=speed=4`);
  await tab.start();
  await tab.tap("F5");
  await tab.prints("speed\t4");
  await tab.visit(`${url}?game=snak`);
  await tab.start();
  assert.match(await tab.prints("the link was not followed"), /snake/);
});

test("a dropped pack plays, and a damaged one leaves it alone", async (t) => {
  const code = "function _update() if input.pressed('a') then print('in the pack') end end";
  const { desk, tab } = await site(t, { "mine/main.lua": code, "bad.cart": "no zip" });
  desk.run("pack", "./mine", "-o", "mine.cart");
  await tab.drop(desk.path("mine.cart"));
  await eventually(async () => (await tab.step(), tab.frame()));
  await tab.drop(desk.path("bad.cart"));
  await tab.prints("the pack is damaged");
  await tab.tap("z");
  await tab.prints("in the pack");
});

for (const game of GAMES) {
  test(`${game}: replays verify from the desktop to the page, and back`, async (t) => {
    const taps = MOVES.map((button) => `console.tap("${button}") console.step(40)`);
    const { desk, tab, url } = await site(t, { "play.lua": `console.step(30) ${taps.join(" ")}` });
    desk.run("run", game, "--headless", "--script", "play.lua", "--record", "desktop.replay");
    await verify(tab, desk.path("desktop.replay"));

    // With some seeds the game ends in a score, and the question of its name would stop the frames.
    await tab.visit(`${url}?game=${game}&seed=1`);
    await tab.start();
    await tab.step(30);
    for (const button of MOVES) {
      await tab.tap(KEYS[button]);
      await tab.step(40);
    }
    await tab.download(["F7"], desk.path("page.replay"));
    assert.match(desk.run("replay", "page.replay", "--headless"), /all 47\d frames match/);
  });
}

test("the samples of earlier replays verify", async (t) => {
  const { tab } = await site(t);
  // A replay of a Rust cart holds no code, and the page has only that of the shipped games.
  const isPlayable = (name) => name.endsWith(".replay") && !name.includes("checkpoint");
  for (const name of readdirSync(repository("tests/samples")).filter(isPlayable)) {
    const path = repository(`tests/samples/${name}`);
    if (!/connect-four|gomoku/.test(name)) {
      await verify(tab, path);
      continue;
    }
    // These play on today's code, which draws other pictures.
    await tab.drop(path);
    assert.match(await tab.prints(name, 120), /an earlier version of Cartwheel/);
  }
});

test("hash() is the desktop's console.hash, through floats, text and tables", async (t) => {
  const desk = new Desk(t, {
    "hash.lua": "console.step(90) print(console.hash())",
    "game/main.lua": `function _draw()
      local n = sys.frame() + math.random()
      local found = { math.sin(n * 1e6), n ^ 1.37, math.log(n), 1 << 62, ("%.17g"):format(1 / n) }
      found.packed = #string.pack("lTs", 1, 2, "x")
      found.far = ("abc"):sub(-(1 << 40), 1 << 40)
      local y = 0
      for key, value in pairs(found) do gfx.text(key .. " " .. value, 0, y, 7) y = y + 12 end
    end`,
  });
  const printed = desk.run("run", "./game", "--headless", "--seed", "7", "--script", "hash.lua");
  const tab = await Tab.open(t, browser, `${desk.export()}?seed=7`);
  await tab.start();
  await tab.step(90);
  assert.equal(await tab.hash(), printed.trim());
});

for (const game of ["connect-four", "gomoku"]) {
  test(`${game} thinks in a Worker, on a page of its own too`, async (t) => {
    const prepare = () => {
      window.answers = 0;
      window.Worker = class extends Worker {
        constructor(url) {
          super(url);
          this.addEventListener("message", () => window.answers++);
        }
      };
    };
    const desk = new Desk(t);
    const tab = await Tab.open(t, browser, `${desk.export(game)}?set=opponent=hard`, { prepare });
    await tab.start();
    await tab.step(30);
    await tab.tap("z");
    await tab.step(60);
    await tab.tap("z");
    // No answer can arrive within one call, so these frames ran while the computer thought.
    const before = await tab.frame();
    await tab.step(120);
    assert.equal(await tab.frame(), before + 120);
    await eventually(() => tab.game.evaluate(() => window.answers));
    await tab.step(120);
    await tab.download(["F7"], desk.path("page.replay"));
    assert.match(desk.run("replay", "page.replay", "--headless"), /frames match/);
  });
}
