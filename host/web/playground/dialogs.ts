// Questions and notices.

import { find } from "../page/dom.ts";
import { dialog, element } from "./dom.ts";
import { say } from "./words.ts";

const question = dialog("question");
const answer = find("answer", HTMLInputElement);

/** Says whether the player agreed. They cannot while `objection` has something to say. */
function ask(
  title: string,
  help: string,
  action: string,
  objection?: () => string | undefined,
): Promise<boolean> {
  element("question-title").textContent = title;
  element("question-help").textContent = help;
  element("objection").textContent = "";
  element("agree").textContent = action;
  // A question that takes no text is about losing something.
  element("agree").className = objection ? "primary" : "danger";
  answer.hidden = !objection;
  question.onsubmit = (event) => {
    event.preventDefault();
    const why = objection?.();
    if (why) element("objection").textContent = why;
    else question.close("agreed");
  };
  question.returnValue = "";
  question.showModal();
  return new Promise((resolve) => {
    question.onclose = () => {
      resolve(question.returnValue === "agreed");
    };
  });
}

export function confirm(title: string, help: string, action: string): Promise<boolean> {
  return ask(title, help, action);
}

/** Asks for a name, and gives nothing if the player backs out. */
export async function askText(
  title: string,
  help: string,
  suggestion: string,
  objection?: (typed: string) => string | undefined,
): Promise<string | undefined> {
  const typed = () => answer.value.trim().toWellFormed();
  answer.value = suggestion;
  const asked = ask(title, help, say("create"), () =>
    typed() ? objection?.(typed()) : say("noName"),
  );
  answer.select();
  return (await asked) ? typed() : undefined;
}

/** Shows a message until it is dismissed. */
export function notify(message: string): void {
  element("notice-text").textContent = message;
  // An open dialog lies over the rest of the page, and keeps clicks from it.
  const top = document.querySelector("dialog[open]") ?? element("playground");
  top.append(element("notice"));
  element("notice").hidden = false;
}

/** Runs something that the console may refuse, and tells the player if it does. */
export async function attempt(act: () => unknown, wording = (why: string) => why): Promise<void> {
  element("notice").hidden = true;
  try {
    await act();
  } catch (error) {
    notify(wording(error instanceof Error ? error.message : String(error)));
  }
}

export function listenToDialogs(): void {
  element("dismiss").addEventListener("click", () => (element("notice").hidden = true));
  for (const box of document.querySelectorAll("dialog")) {
    for (const closer of box.querySelectorAll("[data-closes]")) {
      closer.addEventListener("click", () => {
        box.close();
      });
    }
    // Its contents fill it, so only the backdrop is the dialog itself.
    box.addEventListener("mousedown", (event) => {
      if (event.target === box) box.close();
    });
  }
}
