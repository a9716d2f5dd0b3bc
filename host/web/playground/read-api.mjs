// Reads the help text for completion when the page is bundled. `sdk/stubs/cart.lua` is written from the
// description in `sdk/api`, in the same notation as the comments of the SDK's modules.

import { readdirSync, readFileSync } from "node:fs";

/** @import { Api, Entry } from "./completion.ts" */

/**
 * Splits a comment into its prose and the code of its fenced examples.
 * @param {string[]} lines
 */
function readComment(lines) {
  // Every second piece was between fences.
  const pieces = lines.join("\n").split(/^```.*$/m);
  const prose = pieces.filter((_, index) => index % 2 === 0);
  const code = pieces.filter((_, index) => index % 2 === 1);
  // A link into the manual keeps only its label.
  const help = prose.join(" ").replaceAll(/\[([^[\]]*)\]\(.*?\)/g, "$1");
  return {
    help: help.replaceAll(/\s+/g, " ").trim(),
    example: code.map((block) => block.trim()).join("\n\n"),
  };
}

/**
 * The names that a Lua file declares at its top level.
 * @param {string} path
 */
function readEntries(path) {
  /** @type {Entry[]} */
  const entries = [];
  /** @type {string[]} */
  let comment = [];
  /** @type {string[]} */
  let notes = [];
  let className = "";
  for (const line of readFileSync(path, "utf8").split("\n")) {
    const [, tag, rest = ""] = /^---(?:@(\w+) )?(.*)/.exec(line) ?? [];
    if (tag === "class") {
      className = rest.split(":")[0] ?? "";
      comment = [];
    } else if (tag === "field") {
      const [name = "", ...type] = rest.split(" ");
      const field = `${className}.${name.replace("?", "")}`;
      entries.push({ name: field, ...readComment(comment), notes: [type.join(" ")] });
      comment = [];
    } else if (tag === "param") {
      notes.push(rest.replace(" ", ": "));
    } else if (tag === "return") {
      notes.push(`→ ${rest}`);
    } else if (line.startsWith("---")) {
      if (!tag) comment.push(rest);
    } else {
      const [, call, parameters] = /^function ([\w.:]+)\((.*?)\)/.exec(line) ?? [];
      const name = call ?? /^([\w.]+) = /.exec(line)?.[1];
      if (name) entries.push({ name, parameters, ...readComment(comment), notes });
      comment = [];
      notes = [];
    }
  }
  return entries;
}

/**
 * @param {string} sdk
 * @returns {Api}
 */
export function readApi(sdk) {
  /** @type {Api["modules"]} */
  const modules = {};
  for (const file of readdirSync(`${sdk}/lua/cartwheel`).sort()) {
    const name = file.replace(".lua", "");
    const entries = readEntries(`${sdk}/lua/cartwheel/${file}`);
    modules[`cartwheel.${name}`] = entries.filter((entry) => entry.name.startsWith(`${name}.`));
  }
  return { globals: readEntries(`${sdk}/stubs/cart.lua`), modules };
}
