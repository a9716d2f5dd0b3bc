// The playground of a site, and the workshop in a page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { Desk, eventually, launch, PHONE, Tab } from "./rig.mjs";

const browser = await launch();
after(() => browser.close());

const COUNTER = `local count = 0
function _update()
  count = count + 1
  if input.pressed("a") then print("pressed", count) end
end
`;
/** The middles of two of the workshop's buttons, in its own pixels. */
const HOLD_STILL = [233, 8];
const CLOSE = [248, 8];

async function site(t, options = {}, files = {}) {
  const desk = new Desk(t, files);
  desk.run("site", "-o", "site");
  const url = desk.url("site/index.html");
  const tab = await (await Tab.open(t, browser, url, options)).started();
  return { desk, url, tab, page: tab.page };
}

/** Opens a cart from a pack, as the desktop makes it. */
async function openCart(t, files, options) {
  const inFolder = Object.entries(files).map(([path, text]) => [`game/${path}`, text]);
  const opened = await site(t, options, Object.fromEntries(inFolder));
  opened.desk.run("pack", "./game", "-o", "game.cart");
  await opened.page.click("#make");
  await opened.page.setInputFiles("#pack-input", opened.desk.path("game.cart"));
  await until(opened.tab, () => opened.page.isVisible("#editor"));
  return opened;
}

/** Runs frames until something is so. */
function until(tab, ask) {
  return eventually(
    async () => (await tab.step(), ask()),
    () => String(ask),
  );
}

async function shownCode(page) {
  return (await page.locator(".cm-line").allTextContents()).join("\n");
}

function showsCode(tab, text) {
  return until(tab, async () => (await shownCode(tab.page)).includes(text));
}

async function append(page, text) {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText(text);
}

function openFile(page, name) {
  return page.locator("#file-list").getByText(name, { exact: true }).click();
}

/** Another tab of the same browser. */
async function secondTab(tab, url) {
  const other = new Tab();
  other.page = await tab.page.context().newPage();
  await other.visit(url);
  return other.started();
}

async function download(page, button, path) {
  await page.click("#download");
  const [file] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  await file.saveAs(path);
}

/** Where a pixel of the workshop is in the page. */
async function inWorkshop(page, [x, y]) {
  const box = await page.locator("#side").boundingBox();
  return [box.x + (x * box.width) / 256, box.y + (y * box.height) / 224];
}

test("a new user starts from the template, and gets help, errors and undo", async (t) => {
  const { tab, page } = await site(t);
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.click("#make");
  assert.equal(await page.locator("#starters").getByText("Gomoku").count(), 0);
  await page.getByText("The template").click();
  await page.keyboard.type("Busy Bees\n");
  await showsCode(tab, "Gather flowers");
  await until(tab, () => page.isVisible("#side"));
  assert.equal(await page.textContent("#cart-title"), "Busy Bees");

  await page.locator(".cm-content").focus();
  await page.keyboard.type("gfx.circle_f");
  await until(tab, () => page.isVisible(".help"));
  assert.match(await page.textContent(".help"), /gfx\.circle_fill\(x, y, radius, color\)\w+/);
  await until(tab, () => page.isVisible(".error-message"));
  assert.match(await page.textContent("#problems"), /^main\.lua:\d/);

  await page.keyboard.press("Escape");
  await openFile(page, "cart.toml");
  assert.match(await shownCode(page), /^id = "busy-bees-\w{8}"\ntitle = "Busy Bees"/);
  await openFile(page, "main.lua");
  while ((await shownCode(page)).startsWith("gfx")) await page.click("#undo");
  await until(tab, async () => (await page.textContent("#problems")) === "");
  assert.deepEqual(
    requests.filter((url) => !url.startsWith("data:")),
    [],
  );
});

test("typing reloads the game in progress, and a fault leaves the keys with the editor", async (t) => {
  const { tab, page } = await openCart(t, { "main.lua": COUNTER });
  await tab.step(100);
  await append(page, "function _draw() if count > 0 then error('oh no') end end\n-- ");
  await until(tab, () => page.isVisible(".error-message"));
  assert.match(await page.textContent(".error-line"), /oh no/);
  assert.match(await page.textContent(".error-message"), /oh no/);
  await tab.step(60);
  await tab.tap("z", "p", "Backspace", "z");
  assert.match(await shownCode(page), /-- zz$/);

  await append(page, "\nfunction _draw() end");
  await until(tab, async () => (await page.textContent("#problems")) === "");
  await tab.tap("Enter");
  assert.ok(!tab.lines.some((line) => line.includes("pressed")));
  await page.click("#screen");
  await tab.tap("z");
  const count = Number((await tab.prints("pressed")).split("\t")[1]);
  assert.ok(count > 100);
  await until(tab, async () => (await page.textContent("#output")).includes(`pressed\t${count}`));
});

test("a new file can be required, and is gone once it is deleted", async (t) => {
  const { tab, page } = await openCart(t, { "main.lua": COUNTER });
  await page.click("#new-file");
  await page.keyboard.type("../x\n");
  assert.match(await page.textContent("#objection"), /plain name/);
  await page.fill("#answer", "Main");
  await page.keyboard.press("Enter");
  assert.match(await page.textContent("#objection"), /There is a file/);
  await page.fill("#answer", "foes/bat");
  await page.keyboard.press("Enter");
  await until(tab, async () => (await page.textContent("#file-name")) === "foes/bat.lua");
  await append(page, "print('flap')");
  await openFile(page, "main.lua");
  await append(page, "require('foes.bat')");
  await page.click("#restart");
  await tab.prints("flap");

  await openFile(page, "foes/bat.lua");
  await page.click("#delete-file");
  await page.click("#agree");
  await until(tab, async () => /foes.bat/.test(await page.textContent("#problems")));
});

test("a save by the workshop joins the typing that the console has yet to get", async (t) => {
  // This makes the request that the console makes when the workshop saves.
  const prepare = () => {
    const instantiate = WebAssembly.instantiate;
    WebAssembly.instantiate = async (wasm, imports) => {
      const made = await instantiate(wasm, imports);
      const { exports } = made.instance ?? {};
      if (!imports?.page) return made;
      window.save = (name, text) => {
        const cart = new URLSearchParams(location.hash.slice(1)).get("edit");
        const json = JSON.stringify({ saved: `${cart}/${name}` });
        const start = exports.cartwheel_reserve(json.length + text.length);
        new TextEncoder().encodeInto(json + text, new Uint8Array(exports.memory.buffer, start));
        imports.page.request(start, json.length, start + json.length, text.length);
      };
      return made;
    };
  };
  const files = { "main.lua": COUNTER, "sounds.toml": '[effects]\nhit = "c"\n' };
  const { page } = await openCart(t, files, { prepare });
  await openFile(page, "sounds.toml");
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await append(page, 'coin = "g"');
  await page.evaluate(() => window.save("sounds.toml", '[effects]\nhit = "d e"\n'));
  assert.equal(await shownCode(page), '[effects]\nhit = "d e"\ncoin = "g"');
  await page.keyboard.press("Control+z");
  assert.equal(await shownCode(page), '[effects]\nhit = "d e"\n');
});

test("editing a built-in game goes on in a copy, which is kept", async (t) => {
  const { tab, page, url } = await site(t);
  await tab.visit(`${url}?game=snake`);
  await tab.start();
  await tab.step(200);
  await page.click("#edit");
  await until(tab, () => page.isVisible("#editor"));
  await until(tab, async () => (await tab.frame()) >= 200);

  await tab.visit(url);
  await tab.started();
  await page.click("#make");
  await page.locator("#own-carts").getByText("Snake").click();
  await showsCode(tab, "require");
  await page.click("#carts");
  await page.click(".remove");
  await page.click("#agree");
  await until(tab, () => page.isHidden("#own-section"));
  // A reload at the address of a deleted cart would open the picker by itself.
  await until(tab, () => !page.url().includes("#edit="));
  await page.reload();
  await tab.started();
  await page.click("#make");
  assert.ok(await page.isHidden("#own-section"));
});

test("what is typed outlasts the tab, even if the database has no time for it", async (t) => {
  const { tab, page } = await openCart(t, { "main.lua": COUNTER });
  const address = page.url();
  await append(page, "-- first\n");
  await page.close();
  const second = await secondTab(tab, address);
  await showsCode(second, "-- first");

  // From now on, no transaction ever ends.
  await second.page.evaluate(
    () =>
      (IDBDatabase.prototype.transaction = () => ({ objectStore: () => ({ get: () => ({}) }) })),
  );
  await append(second.page, "-- second\n");
  await second.page.reload();
  await second.started();
  await showsCode(second, "-- first\n-- second");
});

test("two tabs follow each other, and one that has missed a change keeps both", async (t) => {
  const { tab, page } = await openCart(t, { "main.lua": COUNTER });
  const other = await secondTab(tab, page.url());
  await showsCode(other, "count");
  await append(other.page, "-- one\n");
  await showsCode(tab, "-- one");
  await append(page, "-- two\n");
  await showsCode(other, "-- one\n-- two");

  const sayNothing = () => void (BroadcastChannel.prototype.postMessage = () => {});
  await page.evaluate(sayNothing);
  await page.addInitScript(sayNothing);
  await append(page, "-- three\n");
  await page.reload();
  await tab.started();
  await append(other.page, "-- four\n");
  await showsCode(other, "-- three");
  const [, copy] = /Your version is (.*)\.$/.exec(await other.page.textContent("#notice-text"));
  await openFile(other.page, copy);
  await showsCode(other, "-- two\n-- four");
});

test("blocked storage is told of, and the work can still be downloaded", async (t) => {
  const prepare = () => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("blocked", "SecurityError");
    };
  };
  const options = { prepare, locale: "zh-CN" };
  const { desk, tab, page } = await openCart(t, { "main.lua": COUNTER }, options);
  assert.match(await page.innerText("#not-kept"), /未保存/);
  assert.ok(await page.isHidden("#kept"));

  await append(page, "not Lua yet");
  await download(page, "#download-pack", desk.path("broken.cart"));
  assert.match(await page.textContent("#notice-text"), /main\.lua:6/);
  await page.click("#download");
  await page.click("#download-page");
  assert.match(await page.textContent("#notice-text"), /没有下载/);
  await page.click("#carts");
  await page.setInputFiles("#pack-input", desk.path("broken.cart"));
  await until(tab, () => page.url().includes("broken"));
  await showsCode(tab, "not Lua yet");
});

test("a pack is the desktop's, and a page plays as an exported one does", async (t) => {
  const code = `${COUNTER}function _draw() gfx.text(count .. " " .. math.random(99), 0, 0, 7) end`;
  const files = {
    "main.lua": code,
    "cart.toml": 'id = "x"\ntitle = "<b>{{files}} & 蛇"',
    "README.md": "notes",
  };
  const { desk, tab, page } = await openCart(t, files);
  await download(page, "#download-pack", desk.path("mine.cart"));
  assert.deepEqual(readFileSync(desk.path("mine.cart")), readFileSync(desk.path("game.cart")));

  await download(page, "#download-page", desk.path("mine.html"));
  assert.ok(!readFileSync(desk.path("mine.html"), "utf8").includes("codemirror"));
  await page.click("#carts");
  desk.write("bad.cart", "no zip");
  await page.setInputFiles("#pack-input", desk.path("bad.cart"));
  await until(tab, async () => /damaged/.test(await page.textContent("#notice-text")));

  await tab.visit(`${desk.url("mine.html")}?seed=7`);
  assert.equal(await page.title(), "<b>{{files}} & 蛇");
  await tab.start();
  await tab.step(90);
  desk.write("hash.lua", "console.step(90) print(console.hash())");
  const printed = desk.run("run", "./game", "--headless", "--seed", "7", "--script", "hash.lua");
  assert.equal(await tab.hash(), printed.trim());
});

test("an exported game with tools has the workshop, its keys and its pointer", async (t) => {
  const files = { "game/main.lua": COUNTER, "game/cart.toml": "[export]\ntools = true" };
  const prepare = () => {
    window.claimed = [];
    addEventListener("keydown", (event) => {
      setTimeout(() => event.defaultPrevented && window.claimed.push(event.key));
    });
  };
  const tab = await Tab.open(t, browser, new Desk(t, files).export(), { prepare });
  const { page } = await tab.start();
  await tab.step(5);
  await page.keyboard.press("Control+y");
  await tab.tap("F12");
  await until(tab, () => page.isVisible("#side"));
  await page.keyboard.press("Control+z");
  await eventually(() => page.evaluate(() => window.claimed.length > 1));
  assert.deepEqual(await page.evaluate(() => window.claimed), ["F12", "z"]);
  await page.mouse.click(...(await inWorkshop(page, CLOSE)));
  await until(tab, () => page.isHidden("#side"));
});

test("an upright phone has the workshop under the game, and takes turns with the code", async (t) => {
  const { tab, page } = await openCart(t, { "main.lua": COUNTER }, PHONE);
  await page.tap("#show-workshop");
  await until(tab, async () => (await page.isVisible("#side")) && page.isHidden("#editor"));
  await tab.step(5);
  const game = await page.locator("#screen").boundingBox();
  const workshop = await page.locator("#side").boundingBox();
  assert.ok(game.height > 200 && workshop.y >= game.y + game.height - 1);
  assert.equal(Math.round(workshop.width), PHONE.viewport.width);

  await page.touchscreen.tap(...(await inWorkshop(page, HOLD_STILL)));
  await tab.step(5);
  const frame = await tab.frame();
  await tab.step(5);
  assert.equal(await tab.frame(), frame);
  await page.tap("#show-code");
  await until(tab, async () => (await page.isHidden("#side")) && page.isVisible("#editor"));
});
