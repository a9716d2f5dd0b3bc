// What the browser tests share: a folder to run the console in, a server for it, and Chromium.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const PATIENCE_MS = 60_000;
export const PHONE = { viewport: { width: 390, height: 750 }, hasTouch: true, isMobile: true };

export function repository(path) {
  return fileURLToPath(new URL(`../../../${path}`, import.meta.url));
}

export function launch() {
  const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath });
}

/** Waits until `ask` gives something, and returns that. */
export async function eventually(ask, what = () => String(ask)) {
  for (const began = Date.now(); Date.now() - began < PATIENCE_MS; await sleep(10)) {
    const answer = await ask();
    if (answer) return answer;
  }
  assert.fail(`this never happened: ${what()}`);
}

/** A folder of the test's own, with these files in it. */
export class Desk {
  constructor(test, files = {}) {
    this.test = test;
    this.folder = mkdtempSync(join(tmpdir(), "cartwheel-"));
    test.after(() => rmSync(this.folder, { recursive: true }));
    for (const [path, contents] of Object.entries(files)) this.write(path, contents);
  }

  path(path) {
    return join(this.folder, path);
  }

  url(path) {
    return pathToFileURL(this.path(path)).href;
  }

  write(path, contents) {
    mkdirSync(dirname(this.path(path)), { recursive: true });
    writeFileSync(this.path(path), contents);
  }

  /** Runs the desktop console, which must succeed, and returns what it printed. */
  run(...args) {
    const program = process.env.CARTWHEEL ?? repository("target/debug/cartwheel");
    const env = { ...process.env, CARTWHEEL_HOME: this.path("home") };
    const ran = spawnSync(program, args, { cwd: this.folder, env, encoding: "utf8" });
    assert.equal(ran.status, 0, ran.error ?? ran.stderr);
    return ran.stdout + ran.stderr;
  }

  /** Exports a cart as `game.html`, and returns that page's address. */
  export(cart = "./game") {
    this.run("export", cart, "-o", "game.html");
    return this.url("game.html");
  }

  /** Serves the folder with no special headers, and returns its address. */
  async serve() {
    const server = createServer((request, response) => {
      const path = new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html");
      try {
        const page = readFileSync(this.path(path));
        response.writeHead(200, { "content-type": "text/html" }).end(page);
      } catch {
        response.writeHead(404).end();
      }
    });
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    this.test.after(() => server.close().closeAllConnections());
    return `http://127.0.0.1:${server.address().port}`;
  }
}

/** Runs in the page: the monitor refreshes only when `refresh` is called, so tests can count frames. */
function stopTheMonitor() {
  let waiting = [];
  let now = 0;
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  window.refresh = async (count, hertz) => {
    for (let done = 0; done < count; done++) {
      now += 1000 / hertz;
      const callbacks = waiting;
      waiting = [];
      for (const callback of callbacks) callback(now);
      await null;
    }
  };
}

/** Runs in the page: keeps the module's memory where a test can see it. */
function watchMemory() {
  const instantiate = WebAssembly.instantiate;
  WebAssembly.instantiate = async (...args) => {
    const result = await instantiate(...args);
    if (result.instance?.exports.cartwheel_tick) window.memory = result.instance.exports.memory;
    return result;
  };
}

/** A browser tab. Any error that a page does not catch fails the test. */
export class Tab {
  /** What has been printed to the browser's console. */
  lines = [];

  /** `options` are Playwright's for a context, and `prepare` runs before each page's own scripts. */
  static async open(test, browser, url, { prepare, realTime, ...options } = {}) {
    const context = await browser.newContext({ locale: "en-GB", ...options });
    const tab = new Tab();
    const errors = [];
    test.after(async () => {
      await context.close();
      assert.deepEqual(errors, []);
    });
    tab.page = await context.newPage();
    tab.page.setDefaultTimeout(PATIENCE_MS);
    tab.page.on("console", (message) => tab.lines.push(message.text()));
    tab.page.on("pageerror", (error) => errors.push(error));
    for (const script of [watchMemory, realTime ? null : stopTheMonitor, prepare]) {
      if (script) await context.addInitScript(script);
    }
    await tab.visit(url);
    return tab;
  }

  /** The game's own frame, which may be inside another page. */
  get game() {
    return this.page.frames().at(-1);
  }

  async visit(url) {
    this.lines.length = 0;
    await this.page.goto(url);
  }

  /** Clicks or taps the poster, and waits for the console to start. */
  async start() {
    const box = await this.game.locator("#poster").boundingBox();
    const isTouch = await this.game.evaluate(() => navigator.maxTouchPoints > 0);
    const point = [box.x + 5, box.y + box.height - 5];
    await (isTouch ? this.page.touchscreen.tap(...point) : this.page.mouse.click(...point));
    return this.started();
  }

  async started() {
    await eventually(() => this.game.evaluate(() => document.getElementById("poster").hidden));
    return this;
  }

  /** Refreshes the monitor. */
  async step(count = 1, hertz = 60) {
    await this.game.evaluate((args) => window.refresh(...args), [count, hertz]);
  }

  /** Presses each key for two frames, and waits two more. */
  async tap(...keys) {
    for (const key of keys) {
      await this.page.keyboard.down(key);
      await this.step(2);
      await this.page.keyboard.up(key);
      await this.step(2);
    }
  }

  frame() {
    return this.game.evaluate(() => cartwheel.frame());
  }

  hash() {
    return this.game.evaluate(() => cartwheel.hash());
  }

  mebibytes() {
    return this.game.evaluate(() => window.memory.buffer.byteLength / 2 ** 20);
  }

  /** Runs frames until a line has this text, and returns it. It and earlier lines are dropped. */
  async prints(text, framesAtOnce = 1) {
    const find = async () => {
      const index = this.lines.findIndex((line) => line.includes(text));
      if (index >= 0) return this.lines.splice(0, index + 1).at(-1);
      await this.step(framesAtOnce);
    };
    return eventually(find, () => `"${text}" among ${JSON.stringify(this.lines)}`);
  }

  /** Drops a file on the page. */
  async drop(path) {
    const file = [path.split("/").at(-1), readFileSync(path).toString("base64")];
    await this.game.evaluate(([name, base64]) => {
      const dataTransfer = new DataTransfer();
      const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
      dataTransfer.items.add(new File([bytes], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, file);
  }

  /** Presses these keys, and saves the file that the page then hands over. */
  async download(keys, path) {
    const download = this.page.waitForEvent("download");
    await this.tap(...keys);
    await (await download).saveAs(path);
  }
}
