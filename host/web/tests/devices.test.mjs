// The keyboard, the mouse, pads and fingers.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Desk, launch, PHONE, repository, Tab } from "./rig.mjs";

const browser = await launch();
after(() => browser.close());
const PROBE = repository("host/web/tests/probe.lua");

async function probe(t, options) {
  return (await Tab.open(t, browser, new Desk(t).export(PROBE), options)).start();
}

async function framedProbe(t) {
  const parent = `<body style="height: 4000px"><input id="outside"><br>
    <iframe src="game.html" width="520" height="460"></iframe>`;
  const desk = new Desk(t, { "parent.html": parent });
  desk.export(PROBE);
  return (await Tab.open(t, browser, `${await desk.serve()}/parent.html`)).start();
}

/** Returns a function that sends a touch event, with a finger on each of its points. */
async function fingers(tab) {
  const session = await tab.page.context().newCDPSession(tab.page);
  return async (type, ...points) => {
    const touchPoints = points.map(([x, y], id) => ({ x, y, id }));
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
  };
}

/** A point in an element, from -1 to 1 across and down. */
async function pointIn(tab, selector, across = 0, down = 0) {
  const { x, y, width, height } = await tab.game.locator(selector).boundingBox();
  return [x + (width * (1 + across)) / 2, y + (height * (1 + down)) / 2];
}

test("the first key starts the game, which does not get it", async (t) => {
  const tab = await Tab.open(t, browser, new Desk(t).export(PROBE));
  assert.equal(await tab.frame(), 0);
  await tab.page.keyboard.press("z");
  await tab.started();
  await tab.step(5);
  await tab.page.keyboard.down("a");
  await tab.step(5);
  assert.deepEqual(tab.lines, ["held [left]"]);
});

test("a tap between two frames is not lost", async (t) => {
  const tab = await probe(t);
  await tab.page.keyboard.press("x");
  await tab.prints("held [b]");
});

test("in a frame, a click gives the game the keys, and none scrolls the page", async (t) => {
  const tab = await framedProbe(t);
  for (const [key, button] of Object.entries({ ArrowDown: "down", Space: "a", ArrowUp: "up" })) {
    await tab.tap(key, "PageDown", "End");
    await tab.prints(`held [${button}]`);
  }
  await tab.page.mouse.wheel(0, 300);
  await tab.page.waitForTimeout(300);
  assert.equal(await tab.page.evaluate(() => scrollY), 0);

  await tab.page.mouse.click(...(await outside(tab)));
  await tab.page.mouse.click(...(await pointIn(tab, "#screen")));
  await tab.tap("ArrowLeft");
  await tab.prints("held [left]");
});

async function outside(tab) {
  const { x, y } = await tab.page.locator("#outside").boundingBox();
  return [x + 5, y + 5];
}

test("keys are released when the focus leaves", async (t) => {
  const tab = await framedProbe(t);
  await tab.page.keyboard.down("ArrowRight");
  await tab.prints("held [right]");
  await tab.page.mouse.click(...(await outside(tab)));
  await tab.prints("held []");
});

test("the mouse is in the game's pixels at any size", async (t) => {
  for (const viewport of [
    { width: 1280, height: 720 },
    { width: 200, height: 400 },
  ]) {
    const tab = await probe(t, { viewport });
    const [across, down] = [(2 * 200.5) / 256 - 1, (2 * 30.5) / 224 - 1];
    await tab.page.mouse.click(...(await pointIn(tab, "#screen", across, down)));
    await tab.prints("clicked 200 30");
  }
});

test("a pad starts the page, plays, and pauses it when unplugged", async (t) => {
  const prepare = () => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false }));
    window.pad = { index: 2, id: "Pad (Vendor: 1)", mapping: "standard", axes: [0, 0], buttons };
    navigator.getGamepads = () => [null, null, window.pad];
  };
  const tab = await Tab.open(t, browser, new Desk(t).export(PROBE), { prepare });
  const press = (...numbers) =>
    tab.game.evaluate((numbers) => {
      window.pad.buttons.forEach((button, number) => (button.pressed = numbers.includes(number)));
    }, numbers);
  await press(0);
  await tab.started();
  await press();
  await tab.step(3);
  await press(1, 5, 14);
  await tab.prints("held [left b r]");
  await press();
  await tab.game.evaluate(() => (window.pad.axes = [0.6, -0.7]));
  await tab.prints("held [up right]");

  await tab.game.evaluate(() => (window.pad = null));
  await tab.step(3);
  const frame = await tab.frame();
  await tab.step(30);
  assert.equal(await tab.frame(), frame);
});

test("a pad's sticks reach the game, and the game shakes it", async (t) => {
  const prepare = () => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false }));
    const playEffect = async (kind, effect) => console.log(kind, JSON.stringify(effect));
    window.pad = {
      index: 0,
      id: "Pad",
      axes: [0, 0, 0, 0],
      buttons,
      vibrationActuator: { playEffect },
    };
    navigator.getGamepads = () => [window.pad];
  };
  const code = `function _update()
    local x, y = input.stick(1, "right")
    if x ~= 0 and not felt then
      felt = true
      print(("%g %g, %g %g"):format(x, y, input.stick()))
      input.rumble(0.5, 30)
    end
  end`;
  const url = new Desk(t, { "game/main.lua": code }).export();
  const tab = await (await Tab.open(t, browser, url, { prepare })).start();
  await tab.step(3);
  await tab.game.evaluate(() => (window.pad.axes = [0.05, -0.1, 0.4, -0.75]));
  await tab.prints("0.4 -0.75, 0 0");
  await tab.prints('dual-rumble {"duration":500,"strongMagnitude":0.5,"weakMagnitude":0.5}');
});

for (const [turn, viewport] of Object.entries({
  upright: PHONE.viewport,
  "on its side": { width: 750, height: 340 },
  small: { width: 320, height: 480 },
})) {
  test(`a phone, ${turn}, has a whole picture and a pad of eight ways for many fingers`, async (t) => {
    const tab = await probe(t, { ...PHONE, viewport });
    const picture = await tab.game.locator("#screen").boundingBox();
    assert.ok(picture.width >= 256 && picture.x >= 0 && picture.y >= 0);
    for (const button of await tab.game.locator("[data-button]").all()) {
      const { x, y, width, height } = await button.boundingBox();
      assert.ok(width >= 44 && height >= 44, `${width} by ${height} is too small for a thumb`);
      assert.ok(x >= 0 && y >= 0 && x + width <= viewport.width && y + height <= viewport.height);
      const isBeside = x + width <= picture.x || x >= picture.x + picture.width;
      assert.ok(isBeside || y >= picture.y + picture.height);
    }

    const touch = await fingers(tab);
    await touch("touchStart", await pointIn(tab, "#cross"));
    const ways = ["right", "down right", "down", "down left", "left", "up left", "up", "up right"];
    let thumb;
    for (const [index, way] of ways.entries()) {
      const angle = (index * Math.PI) / 4;
      thumb = await pointIn(tab, "#cross", 0.8 * Math.cos(angle), 0.8 * Math.sin(angle));
      await touch("touchMove", thumb);
      await tab.prints(`held [${way}]`);
    }
    const [a, l] = [
      await pointIn(tab, "[data-button=south]"),
      await pointIn(tab, "[data-button=l]"),
    ];
    await touch("touchStart", thumb, a);
    await touch("touchStart", thumb, a, l);
    await tab.prints("held [up right a l]");
    await touch("touchEnd");
    await tab.prints("held []");
  });
}

test("a long press selects nothing and opens no menu", async (t) => {
  const tab = await probe(t, PHONE);
  const touch = await fingers(tab);
  await touch("touchStart", await pointIn(tab, "[data-button=south]"));
  await tab.prints("held [a]");
  await tab.page.waitForTimeout(1200);
  await tab.step(5);
  assert.deepEqual(tab.lines, []);
  const found = await tab.game.evaluate(() => {
    const button = document.querySelector("[data-button=south]");
    const menu = new MouseEvent("contextmenu", { bubbles: true, cancelable: true });
    return [
      String(getSelection()),
      getComputedStyle(button).userSelect,
      button.dispatchEvent(menu),
    ];
  });
  assert.deepEqual(found, ["", "none", false]);
});

test("text mode gives a phone a real text field", async (t) => {
  const tab = await probe(t, PHONE);
  const field = tab.game.locator("#field");
  assert.equal(await field.isVisible(), false);
  await tab.page.touchscreen.tap(...(await pointIn(tab, "[data-button=north]")));
  await tab.step(5);
  await tab.page.touchscreen.tap(...(await pointIn(tab, "#field")));
  // A phone's keyboard sends text, and no keys.
  await tab.page.keyboard.insertText("Zoë 小");
  await tab.step(20);
  await tab.tap("Enter");
  await tab.prints("typed [Zoë 小]");
  assert.equal(await field.isVisible(), false);
});

test("a keyboard and an input method type each letter once", async (t) => {
  const tab = await probe(t);
  await tab.tap("v", "H", "i");
  const session = await tab.page.context().newCDPSession(tab.page);
  await session.send("Input.imeSetComposition", { text: "ni", selectionStart: 2, selectionEnd: 2 });
  await session.send("Input.insertText", { text: "你" });
  await tab.step(5);
  await tab.tap("Enter");
  await tab.prints("typed [Hi你]");
});
