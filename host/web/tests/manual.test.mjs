// The manual of a site: its search, and its examples in the playground.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Desk, eventually, launch, PHONE, Tab } from "./rig.mjs";

const browser = await launch();
after(() => browser.close());

async function manual(t, path, options) {
  const desk = new Desk(t);
  desk.run("site", "-o", "site");
  const tab = await Tab.open(t, browser, desk.url(`site/manual/${path}`), options);
  return { desk, tab, page: tab.page };
}

async function showsCode(tab, text) {
  const code = async () => (await tab.page.locator(".cm-line").allTextContents()).join("\n");
  await eventually(async () => (await tab.step(), (await code()).includes(text)));
}

async function ownCarts(desk, tab) {
  await tab.visit(desk.url("site/index.html"));
  await tab.started();
  await tab.page.click("#make");
  return tab.page.locator("#own-carts b").allTextContents();
}

async function openExample(tab, link) {
  await link.click();
  await tab.page.waitForURL(/#example=/);
  await tab.started();
}

test("the search finds a call by its name, and takes what is typed as text", async (t) => {
  const { page } = await manual(t, "recipes/saving.html");
  await page.fill(".query", "<img src=x>");
  await page.getByText("No page has all of those words.").waitFor();
  await page.fill(".query", "gfx.circle");
  await page.locator(".results a").first().waitFor();
  await page.keyboard.press("Enter");
  await page.waitForURL(/manual\/api\/shapes.html#gfxcircle$/);
  assert.equal(await page.textContent(":target"), "gfx.circle");
});

test("the search answers a beginner's words with the page for them", async (t) => {
  const { page } = await manual(t, "index.html");
  for (const [words, wanted] of [
    ["mouse click", "input.mouse"],
    ["random number", "math.random"],
    ["delta time", "_update"],
    ["how do I draw a circle?", "gfx.circle"],
  ]) {
    await page.fill(".query", words);
    const best = async () => (await page.locator(".results b").allTextContents()).slice(0, 3);
    await eventually(
      async () => (await best()).includes(wanted),
      () => words,
    );
  }
});

test("an example opens in the playground, and is kept only once it is changed", async (t) => {
  const { desk, tab, page } = await manual(t, "api/images.html");
  await openExample(tab, page.locator("#gfxsprite ~ figure .run").first());
  const address = page.url();
  await showsCode(tab, "gfx.sprite(");
  await tab.step(20);
  assert.ok((await tab.frame()) >= 20);
  assert.equal(await page.textContent("#problems"), "");
  assert.equal(page.url(), address);
  assert.deepEqual(await ownCarts(desk, tab), []);

  await tab.visit(desk.url("site/manual/index.html"));
  await tab.visit(address);
  await tab.started();
  await showsCode(tab, "gfx.sprite(");
  await page.locator(".cm-content").focus();
  await page.keyboard.insertText("-- mine\n");
  await page.waitForURL(/#edit=/);
  await page.reload();
  await tab.started();
  await showsCode(tab, "-- mine");
  assert.equal(await page.textContent("#problems"), "");
  assert.deepEqual(await ownCarts(desk, tab), ["gfx.sprite"]);
});

test("the tutorial's last step opens with all the steps before it", async (t) => {
  const { tab, page } = await manual(t, "tutorial.html");
  await openExample(tab, page.locator(".run").last());
  await showsCode(tab, "gfx.image(");
  await tab.step(20);
  assert.ok((await tab.frame()) >= 20);
  assert.equal(await page.textContent("#problems"), "");
});

test("lines that are selected in the tutorial's edits come without their marks", async (t) => {
  const { page } = await manual(t, "tutorial.html");
  const selected = await page
    .locator("code.language-diff")
    .first()
    .evaluate((code) => (getSelection().selectAllChildren(code), getSelection().toString()));
  assert.match(selected, /^local sheet = .*\nlocal bee = .*\n\nfunction _update\(\)\n {2}if /);
});

test("a link cannot write outside its own cart", async (t) => {
  const { desk, tab, page } = await manual(t, "index.html");
  const files = { example: "x", "main.lua": "function _draw() end", "../other/main.lua": "x" };
  await tab.visit(`${desk.url("site/index.html")}#${new URLSearchParams(files)}`);
  await tab.started();
  await showsCode(tab, "function _draw");
  assert.doesNotMatch(await page.textContent("#file-list"), /other/);
  assert.deepEqual(await ownCarts(desk, tab), []);
});

test("no page is wider than a phone", async (t) => {
  const { desk, tab, page } = await manual(t, "index.html", PHONE);
  const links = await page.locator("nav a").evaluateAll((all) => all.map((link) => link.href));
  assert.ok(links.includes(desk.url("site/manual/tutorial.html")));
  for (const link of links) {
    await tab.visit(link);
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    assert.equal(width, PHONE.viewport.width, link);
  }
});
