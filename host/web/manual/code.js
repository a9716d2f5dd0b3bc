// Colours the manual's code blocks, and gives each a button that copies it.

const STRING = String.raw`(?<string>"(?:\\.|[^"\\\n])*"|'[^'\n]*')`;
const NUMBER = String.raw`(?<number>\b(?:0x[\da-fA-F]+|\d+(?:\.\d+)?|true|false|nil)\b)`;
const LUA_WORDS =
  "and|break|do|elseif|else|end|for|function|goto|if|in|local|not|or|repeat|return|then|until|while";

/**
 * For each language, a pattern whose named groups are the classes in manual.css.
 * @type {Record<string, string[]>}
 */
const PATTERNS = {
  lua: ["(?<comment>--.*)", STRING, NUMBER, String.raw`(?<keyword>\b(?:${LUA_WORDS})\b)`],
  toml: ["(?<comment>#.*)", STRING, NUMBER, String.raw`(?<keyword>^\[.*\]$)`],
  sh: ["(?<comment>#.*)"],
  diff: [String.raw`(?<added>^\+.*)`, "(?<removed>^-.*)"],
};

/**
 * @param {Element} code
 * @param {string[]} patterns
 */
function colour(code, patterns) {
  const text = code.textContent;
  code.replaceChildren();
  let done = 0;
  for (const match of text.matchAll(new RegExp(patterns.join("|"), "gm"))) {
    const span = document.createElement("span");
    span.className = Object.keys(match.groups ?? {}).find((name) => match.groups?.[name]) ?? "";
    span.textContent = match[0];
    code.append(text.slice(done, match.index), span);
    done = match.index + match[0].length;
  }
  code.append(text.slice(done));
}

/** @param {Element} code */
function addCopyButton(code) {
  const button = document.createElement("button");
  button.textContent = "Copy";
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(code.textContent);
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy"), 1500);
  });
  code.closest("figure")?.append(button);
}

for (const code of document.querySelectorAll("pre > code")) {
  const language = code.className.replace("language-", "");
  const patterns = PATTERNS[language];
  if (patterns) colour(code, patterns);
  // A page on plain http is not given the clipboard, and a diff is not for pasting whole.
  if (isSecureContext && language !== "diff") addCopyButton(code);
}
