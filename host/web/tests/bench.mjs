// The page's size, memory and frames beside the desktop's. docs/performance/web.md has the method.
// It fails if a target is missed.

import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { gzipSync } from "node:zlib";
import { Desk, launch, repository, Tab } from "./rig.mjs";

const GAMES = ["snake", "tetris", "connect-four"];
const SCENES =
  "plasma sprites turned triangles lines rects circles tilemap textured_lines text life".split(" ");
const ROUNDS = 9;
const FRAMES = 120;
const RACE_SECONDS = 60;

const cleanUps = [];
const owner = { after: (cleanUp) => cleanUps.push(cleanUp) };
const browser = await launch();
const desk = new Desk(owner);

const command = ["bench", "--quiet", "--package", "cartwheel-tests", "--bench", "shell_frames"];
const desktop = spawn("cargo", command, { stdio: ["pipe", "pipe", "inherit"] });
const answers = createInterface(desktop.stdout)[Symbol.asyncIterator]();

async function desktopFrame(cart, scene) {
  desktop.stdin.write(`${cart}\t${scene}\n`);
  return Number((await answers.next()).value);
}

/** Runs in the page: times the console's frames, without the browser's work to show and play them. */
function timeFrames() {
  const instantiate = WebAssembly.instantiate;
  WebAssembly.instantiate = async (bytes, imports) => {
    if (imports.page) imports.page.present = () => {};
    const result = await instantiate(bytes, imports);
    if (!imports.page) return result;
    window.frameMs = (frames) => {
      const began = performance.now();
      for (let frame = 0; frame < frames; frame++) result.instance.exports.cartwheel_tick();
      return (performance.now() - began) / frames;
    };
    return result;
  };
}

/** Runs in the page: notes how long each frame takes, with the work to hand over its picture and sound. */
function timeTicks() {
  const instantiate = WebAssembly.instantiate;
  WebAssembly.instantiate = async (bytes, imports) => {
    const result = await instantiate(bytes, imports);
    if (!imports.page) return result;
    const { exports } = result.instance;
    const cartwheel_tick = () => {
      const began = performance.now();
      const answer = exports.cartwheel_tick();
      window.ticks?.push(performance.now() - began);
      return answer;
    };
    return { instance: { exports: { ...exports, cartwheel_tick } } };
  };
}

/** Runs in the page: counts the game's frames and the monitor's refreshes for a while. */
async function watchRace(wantedSeconds) {
  const began = performance.now();
  const first = cartwheel.frame();
  window.ticks = [];
  let shown = 0;
  while (performance.now() - began < wantedSeconds * 1000) {
    await new Promise(requestAnimationFrame);
    shown++;
  }
  const seconds = (performance.now() - began) / 1000;
  const ticks = window.ticks.sort((a, b) => a - b);
  return { seconds, frames: cartwheel.frame() - first, shown, ticks };
}

function report(name, value, limit, detail = "") {
  console.log(name.padEnd(28), value.toFixed(2), detail, value <= limit ? "" : "MISSED");
  if (!(value <= limit)) process.exitCode = 1;
}

const tab = await Tab.open(owner, browser, desk.export("snake"), { prepare: timeFrames });
report("Snake, MB gzipped", gzipSync(readFileSync(desk.path("game.html"))).length / 1e6, 1.5);
await tab.start();
await tab.step(60);
report("Snake, MiB after a second", await tab.mebibytes(), 128);

const cases = [
  ...GAMES.map((game) => [game, repository(`carts/${game}`), ""]),
  ...SCENES.map((scene) => [scene, repository("tests/carts/scenes"), scene]),
];
for (const [name, cart, scene] of cases) {
  await tab.visit(`${desk.export(cart)}?seed=1${scene && `&set=scene=${scene}`}`);
  await tab.start();
  let [page, native] = [Infinity, Infinity];
  for (let round = 0; round < ROUNDS; round++) {
    page = Math.min(page, await tab.game.evaluate((frames) => window.frameMs(frames), FRAMES));
    native = Math.min(native, await desktopFrame(cart, scene));
  }
  const detail = `(${page.toFixed(2)} and ${native.toFixed(2)} ms)`;
  report(`${name}, times native`, page / native, 1.5, detail);
}

// Skyskiff for four, in real time. The rivals' driving takes the players' seats.
desk.run("new", "race", "--from", "skyskiff");
const race = readFileSync(desk.path("race/logic/race.lua"), "utf8");
desk.write("race/logic/race.lua", race.replace("if not craft.player or", "if true or"));
const live = await Tab.open(owner, browser, `${desk.export("./race")}?seed=1`, {
  realTime: true,
  prepare: timeTicks,
});
await live.start();
for (const key of [...Array(4).fill("ArrowDown"), "ArrowLeft", "KeyZ"]) {
  await live.page.keyboard.press(key, { delay: 50 });
  await live.page.waitForTimeout(50);
}
await live.page.waitForTimeout(5000);
const { seconds, frames, shown, ticks } = await live.game.evaluate(watchRace, RACE_SECONDS);
const share = (part) => ticks[Math.floor((ticks.length - 1) * part)].toFixed(1);
const rates = `${(frames / seconds).toFixed(1)} run and ${(shown / seconds).toFixed(1)} shown a second`;
const costs = `median ${share(0.5)}, 99th percentile ${share(0.99)}, worst ${share(1)} ms`;
report("Skyskiff, % of frames lost", 100 * (1 - frames / seconds / 60), 1, `(${rates}; ${costs})`);

desktop.stdin.end();
for (const cleanUp of cleanUps.reverse()) await cleanUp();
await browser.close();
