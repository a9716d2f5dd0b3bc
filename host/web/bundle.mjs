// `node bundle.mjs FOLDER LUA_LICENCES FULL_LICENCES` writes three templates: lua.html and full.html for an
// exported game with each player, and site.html, which also has the playground. Each has its styles and
// scripts inside it, and ends with its licences.

import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { readApi } from "./playground/read-api.mjs";

const SDK = "../../sdk";

/**
 * @param {string} path
 * @param {Record<string, unknown>} constants
 */
function bundle(path, constants = {}) {
  const define = Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]);
  const result = buildSync({
    entryPoints: [path],
    define: Object.fromEntries(define),
    bundle: true,
    minify: true,
    target: "es2022",
    charset: "utf8",
    metafile: true,
    write: false,
  });
  const text = result.outputFiles.map((file) => file.text).join("");
  return { text, inputs: Object.keys(result.metafile.inputs) };
}

/** @param {{ style: string, markup: string, script: string, licences: string }} parts */
function template({ style, markup, script, licences }) {
  const page = readFileSync("page/page.html", "utf8")
    .replace('<link rel="stylesheet" href="page.css" />', () => `<style>${style}</style>`)
    .replace('<script id="player"', (tag) => markup + tag)
    .replace('<script src="main.ts"></script>', () => `<script>${script}</script>`);
  return `${page}<!--\n${licences.replaceAll(/--!?>/g, "->")}-->\n`;
}

/**
 * The licences of the packages that these files are from.
 * @param {string[]} inputs
 */
function licencesOf(inputs) {
  const names = inputs.flatMap(
    (path) => /(?<=node_modules\/)(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
  );
  let text = "";
  for (const name of [...new Set(names)].sort()) {
    // The plain page has this one too, so it is among the player's.
    if (name === "xz-decompress") continue;
    text += `\n======== ${name}\n${readFileSync(`node_modules/${name}/LICENSE`, "utf8")}`;
  }
  return text;
}

/**
 * Each file under a folder, in base 64.
 * @param {string} folder
 */
function filesOf(folder) {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
  const files = paths.filter((path) => statSync(join(folder, path)).isFile());
  return Object.fromEntries(
    files.map((path) => [path, readFileSync(join(folder, path), "base64")]),
  );
}

const [out = "", luaLicences = "", fullLicences = ""] = process.argv.slice(2);
const licences = readFileSync(fullLicences, "utf8");
const style = bundle("page/page.css").text;
const workers = {
  WORKER_SOURCE: bundle("page/worker.ts").text,
  WORKLET_SOURCE: bundle("page/worklet.ts").text,
};

const game = { style, markup: "", script: bundle("page/main.ts", workers).text };
const page = template({ ...game, licences });
writeFileSync(join(out, "full.html"), page);
const smaller = template({ ...game, licences: readFileSync(luaLicences, "utf8") });
writeFileSync(join(out, "lua.html"), smaller);

const playground = bundle("playground/main.ts", {
  ...workers,
  API: readApi(SDK),
  STARTER_CARTS: {
    template: filesOf(`${SDK}/templates/lua`),
    sample: filesOf("../../docs/sample"),
  },
  GAME_PAGE: gzipSync(page, { level: 9 }).toString("base64"),
});
const site = template({
  style: style + bundle("playground/playground.css").text,
  markup: readFileSync("playground/playground.html", "utf8"),
  script: playground.text,
  licences: licences + licencesOf(playground.inputs),
});
writeFileSync(join(out, "site.html"), site);
