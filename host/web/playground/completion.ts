// Completion and help for Lua: the console's API, the SDK's modules, and the words of the file itself.

import {
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import type { EditorState, Extension } from "@codemirror/state";
import { hoverTooltip } from "@codemirror/view";
import { make } from "./dom.ts";

/** A function or value, named as in `gfx.clear`, `map:get` or `gfx.Image.width`. */
export interface Entry {
  name: string;
  /** A function's parameters, between commas. */
  parameters?: string;
  help: string;
  /** Code that shows it in use, or an empty string. */
  example: string;
  /** The type of each parameter and result. */
  notes: string[];
}

export interface Api {
  globals: Entry[];
  modules: Record<string, Entry[]>;
}

/** What `read-api.mjs` has read. */
declare const API: Api;

const KEYWORDS = `and break do else elseif end false for function goto if in local nil not or repeat
  return then true until while`;
const STANDARD: Record<string, string> = {
  "": `assert coroutine error getmetatable ipairs math next pairs pcall print select setmetatable
    string table tonumber tostring type utf8`,
  "math.": "abs acos asin atan ceil cos exp floor fmod huge log max min pi random sin sqrt tan",
  "string.": "byte char find format gmatch gsub len lower match rep reverse sub upper",
  "table.": "concat insert move pack remove sort unpack",
  "coroutine.": "close create resume running status wrap yield",
};
/** A name, and what it is a member of. */
const NAME = /(\w*[.:])?(\w*)$/;

function lastPart(entry: Entry): string {
  return /\w*$/.exec(entry.name)?.[0] ?? "";
}

/** The entries that can follow an owner such as `gfx.` or `level:`. With none, the globals. */
function membersOf(owner: string, state: EditorState): Entry[] {
  // The type of a variable is not known, so any handle's method may be meant.
  if (owner.endsWith(":")) return API.globals.filter((entry) => entry.name.includes(":"));
  const required = new RegExp(`\\b${owner.slice(0, -1)}\\s*=\\s*require\\s*\\(?["']([\\w.]+)`);
  const module = owner && API.modules[required.exec(state.doc.toString())?.[1] ?? ""];
  return module || API.globals.filter((entry) => entry.name === owner + lastPart(entry));
}

/** Text in which whatever was between backquotes is a `code` element. */
function withCode(text: string): (HTMLElement | string)[] {
  return text.split("`").map((piece, index) => (index % 2 ? make("code", piece) : piece));
}

function describe(entry: Entry): HTMLElement {
  const call = entry.parameters === undefined ? "" : `(${entry.parameters})`;
  const help = withCode(entry.help);
  const notes = entry.notes.map((note) => make("li", ...withCode(note)));
  const box = make("div", make("b", entry.name + call), make("p", ...help), make("ul", ...notes));
  if (entry.example) box.append(make("pre", entry.example));
  box.className = "help";
  return box;
}

function optionFor(entry: Entry): Completion {
  const isCall = entry.parameters !== undefined;
  return {
    label: lastPart(entry),
    detail: isCall ? `(${entry.parameters ?? ""})` : undefined,
    info: entry.help || isCall ? () => describe(entry) : undefined,
    boost: 2,
  };
}

function isInText(state: EditorState, position: number): boolean {
  return /string|comment/.test(syntaxTree(state).resolveInner(position, -1).name);
}

function complete(context: CompletionContext): CompletionResult | null {
  const { state, pos } = context;
  const line = state.doc.lineAt(pos);
  const before = line.text.slice(0, pos - line.from).slice(-200);
  const module = /require\s*\(?["']([\w.]*)$/.exec(before)?.[1];
  if (module !== undefined) {
    const options = Object.keys(API.modules).map((label) => ({ label }));
    return { from: pos - module.length, options };
  }
  // Two dots join strings, and one after a digit is part of a number.
  const [, owner = "", typed = ""] = NAME.exec(before.replaceAll("..", " ")) ?? [];
  if (isInText(state, pos) || /^\d/.test(owner || typed)) return null;
  if (!owner && !typed && !context.explicit) return null;

  const options = membersOf(owner, state).map(optionFor);
  const known = new Set(options.map((option) => option.label));
  const offer = (labels: Iterable<string>, boost: number) => {
    for (const label of labels) {
      if (!known.has(label)) options.push({ label, boost });
      known.add(label);
    }
  };
  offer(STANDARD[owner]?.split(/\s+/) ?? [], 1);
  if (!owner) offer(KEYWORDS.split(/\s+/), 1);
  if (!owner || options.length === 0) {
    const text = state.sliceDoc(0, pos - typed.length) + " " + state.sliceDoc(pos);
    const code = text.replaceAll(/--.*|".*?"/g, "");
    const names = owner ? /(?<=\w\.)[a-z_]\w*/gi : /(?<![\w.:])[a-z_]\w*/gi;
    offer(code.match(names) ?? [], 0);
  }
  // After a whole word such as `then`, Enter must start a line. A function's help is still wanted.
  const isWhole = options.some((option) => option.label === typed && !option.detail);
  if (isWhole && !context.explicit) return null;
  return { from: pos - typed.length, options };
}

const helpOnHover = hoverTooltip(({ state }, position) => {
  const word = state.wordAt(position);
  if (!word || isInText(state, word.to)) return null;
  const before = state.sliceDoc(Math.max(word.from - 100, 0), word.to);
  const [, owner = "", name] = NAME.exec(before.replaceAll("..", " ")) ?? [];
  const entry = membersOf(owner, state).find((member) => lastPart(member) === name);
  if (!entry?.help && entry?.parameters === undefined) return null;
  return { pos: word.from, end: word.to, above: true, create: () => ({ dom: describe(entry) }) };
});

export const luaHelp: Extension = [
  autocompletion({ override: [complete], icons: false }),
  helpOnHover,
];
