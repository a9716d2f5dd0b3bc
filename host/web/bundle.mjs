// Prints page/page.html with its styles and scripts inside it, and then the licences that it reads.

import { readFileSync } from "node:fs";
import { buildSync } from "esbuild";

/**
 * @param {string} name
 * @param {Record<string, string>} define
 */
function bundle(name, define = {}) {
  const options = {
    bundle: true,
    minify: true,
    target: "es2022",
    charset: /** @type {const} */ ("utf8"),
  };
  const result = buildSync({ ...options, entryPoints: [`page/${name}`], define, write: false });
  return result.outputFiles.map((file) => file.text).join("");
}

const script = bundle("main.ts", {
  WORKER_SOURCE: JSON.stringify(bundle("worker.ts")),
  WORKLET_SOURCE: JSON.stringify(bundle("worklet.ts")),
});
const page = readFileSync("page/page.html", "utf8")
  .replace(
    '<link rel="stylesheet" href="page.css" />',
    () => `<style>${bundle("page.css")}</style>`,
  )
  .replace('<script src="main.ts"></script>', () => `<script>${script}</script>`);
const licences = readFileSync(process.stdin.fd, "utf8").replaceAll(/--!?>/g, "->");
process.stdout.write(`${page}<!--\n${licences}-->\n`);
