// The pace of frames and sound, and carts that pass their limits.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Desk, eventually, launch, Tab } from "./rig.mjs";

const browser = await launch();
after(() => browser.close());

async function play(t, code, options) {
  const url = new Desk(t, { "game/main.lua": code }).export();
  return (await Tab.open(t, browser, url, options)).start();
}

/** Runs in the page: taps the sound on its way to the speakers. */
function listen() {
  const connect = AudioNode.prototype.connect;
  AudioWorkletNode.prototype.connect = function (destination) {
    window.ear = new AnalyserNode(this.context, { fftSize: 2048, smoothingTimeConstant: 0 });
    connect.call(this, window.ear);
    const splitter = new ChannelSplitterNode(this.context, { numberOfOutputs: 2 });
    connect.call(this, splitter);
    window.ears = [0, 1].map((side) => splitter.connect(new AnalyserNode(this.context), side));
    return connect.call(this, destination);
  };
}

test("a game runs at sixty frames a second on any monitor", async (t) => {
  const tab = await play(t, "function _draw() end");
  await tab.step(10);
  for (const hertz of [30, 50, 59.94, 60, 75, 90, 120, 144, 240]) {
    const before = await tab.frame();
    await tab.step(Math.round(hertz * 10), hertz);
    const frames = (await tab.frame()) - before;
    assert.ok(Math.abs(frames - 600) <= 2, `${frames} frames in ten seconds at ${hertz} Hz`);
  }
});

test("the browser's own refreshes drive the game", async (t) => {
  const tab = await play(t, "function _draw() gfx.clear(sys.frame() % 8) end", { realTime: true });
  await eventually(async () => (await tab.frame()) > 30);
});

test("a hidden tab is paused and silent, and does not race afterwards", async (t) => {
  const tab = await play(t, "function _update() audio.tone(440, 5) end", { prepare: listen });
  const setHidden = (hidden) =>
    tab.game.evaluate((hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  const soundIs = (state) =>
    eventually(async () => (await tab.game.evaluate(() => window.ear?.context.state)) === state);
  await soundIs("running");
  await tab.step(10);
  await setHidden(true);
  await tab.step(60, 1);
  assert.equal(await tab.frame(), 10);
  await soundIs("suspended");
  await setHidden(false);
  await tab.step(5);
  assert.equal(await tab.frame(), 15);
  await soundIs("running");
});

test("sound has its pitch, and never lags however far the game runs ahead", async (t) => {
  const code = "function _update() audio.tone(sys.frame() < 7200 and 440 or 1760, 2) end";
  const tab = await play(t, code, { prepare: listen });
  await eventually(() => tab.game.evaluate(() => window.ear?.context.state === "running"));
  const hears = (hertz) =>
    eventually(async () => {
      await tab.step(4);
      const loudest = await tab.game.evaluate(() => {
        const levels = new Float32Array(window.ear.frequencyBinCount);
        window.ear.getFloatFrequencyData(levels);
        return (levels.indexOf(Math.max(...levels)) * window.ear.context.sampleRate) / 2048;
      });
      return Math.abs(loudest - hertz) < 22;
    });
  await hears(440);
  // A queue with no bound would now hold two minutes of the low note, which is past our patience.
  await tab.step(7200);
  await hears(1760);
});

test("a sound on the left is not heard on the right", async (t) => {
  const desk = new Desk(t, {
    "game/main.lua": `function _update() audio.play("hum", { loop = true, pan = -1 }) end`,
    "game/sounds.toml": `[effects]\nhum = "q8 a1"`,
  });
  const tab = await (await Tab.open(t, browser, desk.export(), { prepare: listen })).start();
  let peaks;
  await eventually(async () => {
    await tab.step(4);
    peaks = await tab.game.evaluate(() =>
      (window.ears ?? []).map((ear) => {
        const samples = new Float32Array(ear.fftSize);
        ear.getFloatTimeDomainData(samples);
        return Math.max(...samples);
      }),
    );
    return peaks[0] > 0.1;
  });
  assert.equal(peaks[1], 0);
});

for (const [name, body, cause] of [
  ["an endless loop", "while true do end", "1 s"],
  [
    "a loop that catches errors",
    "while true do pcall(function() while true do end end) end",
    "1 s",
  ],
  ["a loop in a coroutine", "coroutine.wrap(function() while true do end end)()", "1 s"],
  ["an endless pattern", "('a'):rep(5000):find(('a-'):rep(9) .. 'b')", "1 s"],
  ["runaway memory", "local all = {} while true do all[#all + 1] = ('x'):rep(1e6) end", "memory"],
  ["endless recursion", "local function f() return f() + 1 end f()", "stack overflow"],
  ["recursion through C", "local function f() ('a'):gsub('a', f) end f()", "overflow"],
  ["recursion in the parser", "assert(load(('('):rep(9999)))", "overflow"],
]) {
  test(`${name} stops at the last good frame, and play can go on`, async (t) => {
    const code = `
      function _update()
        if input.pressed("a") then gfx.clear(9); ${body} end
      end
      function _draw() gfx.clear(3) end`;
    const tab = await play(t, code);
    await tab.step(30);
    const picture = await tab.hash();
    await tab.tap("z");
    assert.match(await tab.prints("main.lua:3"), new RegExp(cause));
    assert.deepEqual([await tab.frame(), await tab.hash()], [30, picture]);
    await tab.tap("F5");
    await tab.step(60);
    assert.ok((await tab.frame()) > 50);
  });
}

test("memory starts small, grows with the cart, and survives rewind", async (t) => {
  const code = `
    local all = {}
    function _update()
      if input.down("a") then all[#all + 1] = (tostring(#all % 10)):rep(1e6) end
      if input.pressed("b") then print("holding", #all, all[#all]:sub(-1)) end
    end`;
  const tab = await play(t, code);
  await tab.step(60);
  assert.ok((await tab.mebibytes()) < 128);
  await tab.page.keyboard.down("z");
  await tab.step(80);
  await tab.page.keyboard.up("z");
  await tab.page.keyboard.down("Backspace");
  await tab.step(30);
  await tab.page.keyboard.up("Backspace");
  const kept = (await tab.frame()) - 60;
  assert.ok(kept > 0 && kept < 80);
  await tab.step(2);
  await tab.tap("x");
  assert.equal(await tab.prints("holding"), `holding\t${kept}\t${(kept - 1) % 10}`);
});
