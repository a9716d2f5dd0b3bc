// The desktop's Lua cases, in a page: those with one file and no edits.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { Desk, eventually, launch, repository, Tab } from "./rig.mjs";

const browser = await launch();
after(() => browser.close());

/** `tests/tests/lua/cases.rs` explains the format. */
function cases(name) {
  const text = readFileSync(repository(`tests/tests/lua/cases/${name}.txt`), "utf8");
  const found = [];
  for (const whole of text.split("\n## ").slice(1)) {
    const match = /^(.*)\n@ main.lua\n((?:[^@>\n].*\n|\n)*)> (?:prints|stops) (.*)/.exec(whole);
    if (match) found.push({ title: match[1], code: match[2], wanted: match[3] });
  }
  return found;
}

const words = (text) => text.trim().split(/\s+/).join(" ");

for (const name of ["determinism", "faults", "keys", "sandbox", "stock"]) {
  test(`the cases in ${name}.txt end as they do on the desktop`, async (t) => {
    const desk = new Desk(t);
    desk.run("site", "-o", "site");
    const tab = await (await Tab.open(t, browser, desk.url("site/index.html"))).started();
    assert.ok(cases(name).length > 0);
    for (const [number, { title, code, wanted }] of cases(name).entries()) {
      desk.write("main.lua", `print("case ${number}") ${code}`);
      await tab.drop(desk.path("main.lua"));
      // The last case's game is offered if it was kept. F5 asks for a new one.
      await eventually(() => tab.lines.includes(`case ${number}`) || tab.tap("F5"));
      await tab.prints(`case ${number}`);
      const found = () => words(tab.lines.join(" | "));
      await eventually(
        () => found().includes(words(wanted)) || tab.step(),
        () => `${title}\nwanted: ${wanted}\nfound: ${found()}`,
      );
    }
  });
}
