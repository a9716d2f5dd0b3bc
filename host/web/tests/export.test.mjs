// An exported page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { Desk, launch, repository, Tab } from "./rig.mjs";

const browser = await launch();
after(() => browser.close());

const TELLER = {
  "game/main.lua": `function _update()
    if input.pressed("a") then print("speed", rules.speed, sys.language()) end
  end`,
  "game/rules.toml": "speed = 1\n[presets.fast]\nspeed = 5\n",
};

test("Snake is small, plays from a file, and asks the network for nothing", async (t) => {
  const desk = new Desk(t);
  const url = desk.export("snake");
  assert.ok(gzipSync(readFileSync(desk.path("game.html"))).length <= 1_500_000);
  const tab = await Tab.open(t, browser, "about:blank", { offline: true });
  const requests = [];
  tab.page.context().on("request", (request) => requests.push(request.url()));
  await tab.visit(url);
  await tab.start();
  await tab.step(30);
  const title = await tab.hash();
  await tab.tap("z");
  await tab.step(120);
  assert.notEqual(await tab.hash(), title);
  assert.ok((await tab.mebibytes()) < 128);
  assert.deepEqual(
    requests.filter((address) => !address.startsWith("data:")),
    [url],
  );
  assert.deepEqual(tab.lines, []);
});

test("the canvas shows the cart's own colours", async (t) => {
  const code = "function _draw() gfx.clear(0) gfx.palette(5, 0x123456) gfx.pixel(255, 223, 5) end";
  const tab = await Tab.open(t, browser, new Desk(t, { "game/main.lua": code }).export());
  await tab.start();
  await tab.step(3);
  const corner = await tab.game.evaluate(() => {
    const context = document.getElementById("screen").getContext("2d");
    return Array.from(context.getImageData(255, 223, 1, 1).data);
  });
  assert.deepEqual(corner, [0x12, 0x34, 0x56, 255]);
});

test("a page plays a cart that has a JSON map, an MP3 and a FLAC file", async (t) => {
  const sound = (name) => readFileSync(repository(`host/formats/src/sounds/${name}`));
  const desk = new Desk(t, {
    "game/main.lua": `local map = gfx.tilemap("map.json")
      audio.play("mp3") audio.play("flac")
      print("loaded", map.width) function _draw() end`,
    "game/map.json": `{ "width": 3, "height": 1, "tilewidth": 8, "tileheight": 8 }`,
    "game/sounds.toml": `[effects]\nmp3 = { file = "a.mp3" }\nflac = { file = "a.flac" }`,
    "game/a.mp3": sound("a440.mp3"),
    "game/a.flac": sound("a440.flac"),
  });
  const tab = await Tab.open(t, browser, desk.export());
  await tab.start();
  await tab.prints("loaded\t3");
});

test("a title, a file's name and a cart's text stay text", async (t) => {
  const title = `</title></script><script>window.ran=1</script><img src=x onerror="window.ran=1"> {{files}} $& &amp; <!--`;
  const name = `a"><img src=x onerror=ran=1>'{{title}}`;
  const desk = new Desk(t, {
    "game/cart.toml": `title = ${JSON.stringify(title)}`,
    [`game/${name}.lua`]: `return [==[${title}]==]`,
    "game/main.lua": `print(require([[${name}]])) function _draw() end`,
  });
  const tab = await Tab.open(t, browser, desk.export());
  assert.equal(await tab.page.title(), title);
  assert.equal(await tab.game.locator("#poster strong").textContent(), title);
  await tab.start();
  await tab.prints(title);
  assert.deepEqual(await tab.game.evaluate(() => [window.ran, document.images.length]), [
    undefined,
    1,
  ]);
});

test("a link sets the rules, and the browser sets the language", async (t) => {
  const url = new Desk(t, TELLER).export();
  const tab = await Tab.open(t, browser, "about:blank", { locale: "zh-CN" });
  for (const [query, speed] of Object.entries({ "": 1, "?preset=fast": 5, "?set=speed=3": 3 })) {
    await tab.visit(url + query);
    await tab.start();
    await tab.tap("F5", "z");
    await tab.prints(`speed\t${speed}\tzh`);
  }
  for (const query of ["?set=sped=3", "?set=speed=fast", "?set=speed", "?preset=x", "?seed=-1"]) {
    await tab.visit(url + query);
    await tab.start();
    await tab.prints("the link was not followed");
    await tab.tap("F5", "z");
    await tab.prints("speed\t1\t");
  }
});

test("the pause menu, the rules panel and rewind work, and the prompt is off", async (t) => {
  const tab = await Tab.open(t, browser, new Desk(t, TELLER).export());
  await tab.start();
  await tab.step(100);
  await tab.tap("Escape");
  const paused = await tab.frame();
  await tab.step(20);
  assert.equal(await tab.frame(), paused);
  await tab.tap("Escape", "Tab", "ArrowDown", "ArrowRight", "Escape", "F4", "z");
  await tab.prints("speed\t2\t");
  await tab.page.keyboard.down("Backspace");
  await tab.step(60);
  assert.ok((await tab.frame()) < paused);
});

test("[export] takes away the rules and rewind, and adds the prompt", async (t) => {
  const manifest = "[export]\ntools = true\nrules = false\nrewind = false";
  const url = new Desk(t, { ...TELLER, "game/cart.toml": manifest }).export();
  const tab = await Tab.open(t, browser, `${url}?set=speed=9`);
  await tab.start();
  await tab.prints("rules cannot be changed");
  await tab.tap("Tab", "ArrowRight", "z");
  await tab.prints("speed\t1\t");
  const before = await tab.frame();
  await tab.tap("Backspace");
  assert.equal(await tab.frame(), before + 4);
  await tab.tap("F4");
  await tab.page.keyboard.type('print("from the", "prompt")');
  await tab.step(40);
  await tab.tap("Enter");
  await tab.prints("from the\tprompt");
});

test("a picture dropped on a game reaches it", async (t) => {
  const code =
    "function _update() if sys.dropped_picture() then print('got', gfx.picture(sys.dropped_picture()) ~= nil) end end";
  const tab = await Tab.open(t, browser, new Desk(t, { "game/main.lua": code }).export());
  await tab.start();
  await tab.drop(repository("carts/snake/cover.png"));
  await tab.prints("got\ttrue");
});

test("the rules dock beside the picture, and travel as a link", async (t) => {
  const desk = new Desk(t, TELLER);
  desk.export();
  const url = `${await desk.serve()}/game.html`;
  const permissions = ["clipboard-read", "clipboard-write"];
  const tab = await Tab.open(t, browser, url, {
    permissions,
    viewport: { width: 1280, height: 720 },
  });
  await tab.start();
  await tab.tap("Tab", "ArrowDown", "ArrowRight");
  const [picture, side] = await Promise.all(
    ["#screen", "#side"].map((id) => tab.page.locator(id).boundingBox()),
  );
  assert.deepEqual([picture.width, side.x, side.width], [768, picture.x + 768, 504]);

  // Up from the first rule are the preset, the search, and then the end of the list.
  await tab.tap(...Array(4).fill("ArrowUp"), "Enter");
  const link = await tab.page.evaluate(() => navigator.clipboard.readText());
  assert.equal(link, `${url}?preset=default&set=speed%3D2`);
  const friend = await Tab.open(t, browser, link);
  await friend.start();
  await friend.tap("z");
  await friend.prints("speed\t2\t");
});
