// Searches the manual's sections. They are in index.js, which is loaded when it is first needed.

/** @typedef {{ address: string, page: string, heading: string, text: string }} Section */

const MOST_RESULTS = 20;
const EXCERPT_LENGTH = 130;
/** The changelog, the games' own pages and the maintainers' come after the rest. */
const SIDE_PAGES = /^(project\/|performance\/|code-map|extending)/;
/** The words of a question that say nothing about its subject. */
const FILLERS = /^(a|an|the|how|do|i|to|my)$/;

const up = document.body.dataset.up ?? "";
const query = /** @type {HTMLInputElement} */ (document.querySelector(".query"));
const results = /** @type {HTMLElement} */ (document.querySelector(".results"));
/** @type {Promise<Section[]> | undefined} */
let sections;

/** @returns {Promise<Section[]>} */
function loadSections() {
  return new Promise((resolve) => {
    const script = document.createElement("script");
    script.src = `${up}index.js`;
    script.onload = () => resolve(Reflect.get(window, "SECTIONS"));
    document.head.append(script);
  });
}

/**
 * Lower case, with one spelling for the prose's "colour" and the API's `color`.
 * @param {string} text
 */
function plain(text) {
  return text.toLowerCase().replaceAll("colour", "color").replaceAll("centre", "center");
}

/**
 * How well a section fits the words, or 0 if it lacks one of them.
 * @param {Section} section
 * @param {string[]} words
 */
function score(section, words) {
  const heading = plain(section.heading);
  let total = heading === words.join(" ") ? 100 : 0;
  if (words.length > 1 && plain(section.text).includes(words.join(" "))) total += 20;
  for (const word of words) {
    let points = Math.min(plain(section.text).split(word).length - 1, 4);
    if (plain(section.page).includes(word)) points += 3;
    // The more of its heading a word is, the more surely the section is about it.
    if (heading.includes(word)) points += 8 + (8 * word.length) / heading.length;
    if (points === 0) return 0;
    total += points;
  }
  return SIDE_PAGES.test(section.address) ? total / 3 : total;
}

/**
 * @param {Section} section
 * @param {string} word
 */
function resultFor(section, word) {
  const found = section.text.toLowerCase().indexOf(word);
  const start = found < 60 ? 0 : section.text.indexOf(" ", found - 40) + 1;
  const link = document.createElement("a");
  link.href = up + section.address;
  link.appendChild(document.createElement("b")).textContent = section.heading;
  link.appendChild(document.createElement("small")).textContent = section.page;
  link.appendChild(document.createElement("p")).textContent =
    (start > 0 ? "…" : "") + section.text.slice(start, start + EXCERPT_LENGTH) + "…";
  return link;
}

async function search() {
  sections ??= loadSections();
  const all = await sections;
  const typed = plain(query.value).match(/[^\s(),?]+/g) ?? [];
  const words = typed.length > 1 ? typed.filter((word) => !FILLERS.test(word)) : typed;
  // Without its plural ending, "sprites" finds "sprite" too.
  const stems = words.map((word) => word.replace(/(?<=\w{3})s$/, ""));
  const found = all
    .map((section) => ({ section, points: score(section, words) || score(section, stems) }))
    .filter(({ points }) => points > 0)
    .sort((first, second) => second.points - first.points)
    .slice(0, MOST_RESULTS);
  results.replaceChildren(...found.map(({ section }) => resultFor(section, stems[0] ?? "")));
  if (words.length > 0 && found.length === 0) results.append("No page has all of those words.");
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const stops = [query, ...results.querySelectorAll("a")];
  const at = stops.findIndex((stop) => stop === document.activeElement);
  if (event.key === "/" && at < 0) query.focus();
  else if (at < 0) return;
  else if (event.key === "ArrowDown") stops[at + 1]?.focus();
  else if (event.key === "ArrowUp") stops[at - 1]?.focus();
  else if (event.key === "Enter" && at === 0) stops[1]?.click();
  else if (event.key === "Escape") results.replaceChildren();
  else return;
  event.preventDefault();
}

query.addEventListener("input", search);
query.addEventListener("focus", search);
addEventListener("keydown", onKey);
addEventListener("click", (event) => {
  if (event.target !== query) results.replaceChildren();
});
