// How CodeMirror behaves for each kind of file. Its colours are in editor.css.

import { acceptCompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import {
  bracketMatching,
  indentOnInput,
  indentService,
  StreamLanguage,
  syntaxHighlighting,
} from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { search, searchKeymap } from "@codemirror/search";
import type { Extension } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { tagHighlighter, tags } from "@lezer/highlight";
import { luaHelp } from "./completion.ts";
import { errorMarks } from "./marks.ts";

const OPENS_BLOCK = /(\b(then|do|else|repeat)|\bfunction\b[^()]*\([^()]*\)|[{(])\s*(--.*)?$/;
const CLOSES_BLOCK = /^\s*((end|else|elseif|until)\b|[})])/;

const luaLanguage = StreamLanguage.define({
  ...lua,
  // The mode's own rule knows nothing of `elseif`, and drifts after a line that opens two brackets.
  indent: undefined,
  languageData: {
    commentTokens: { line: "--" },
    indentOnInput: /^\s*(end|else|elseif|until|[})])$/,
  },
});

/** Indents a line by the last one before it that is not blank. */
const luaIndent = indentService.of((context, position) => {
  const line = context.lineAt(position, 1);
  let before = context.state.doc.lineAt(position);
  let text = before.text.slice(0, line.from - before.from);
  while (!text.trim() && before.number > 1) {
    before = context.state.doc.line(before.number - 1);
    text = before.text;
  }
  const steps =
    Number(OPENS_BLOCK.test(text) && !/^\s*--/.test(text)) - Number(CLOSES_BLOCK.test(line.text));
  return Math.max(context.countColumn(text, text.search(/\S|$/)) + steps * context.unit, 0);
});

const highlighter = tagHighlighter([
  { tag: tags.keyword, class: "keyword" },
  { tag: tags.string, class: "string" },
  { tag: [tags.number, tags.atom], class: "number" },
  { tag: tags.comment, class: "comment" },
  { tag: [tags.standard(tags.variableName), tags.propertyName], class: "name" },
]);

const common: Extension = [
  lineNumbers(),
  highlightActiveLine(),
  highlightActiveLineGutter(),
  highlightSpecialChars(),
  drawSelection(),
  history(),
  indentOnInput(),
  bracketMatching(),
  search({ top: true }),
  syntaxHighlighting(highlighter),
  errorMarks,
  EditorView.lineWrapping,
  EditorView.darkTheme.of(true),
  keymap.of([
    { key: "Tab", run: acceptCompletion },
    indentWithTab,
    ...defaultKeymap,
    ...historyKeymap,
    ...searchKeymap,
  ]),
];
const tomlLanguage = StreamLanguage.define(toml);

export function setupFor(path: string): Extension {
  if (path.endsWith(".lua")) return [common, luaLanguage, luaIndent, luaHelp];
  return path.endsWith(".toml") ? [common, tomlLanguage] : common;
}
