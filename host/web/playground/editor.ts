// The code editor. Each file has a state of its own, so its undo history and cursor outlast a change of file.

import { redo, undo } from "@codemirror/commands";
import { Compartment, EditorState, type StateEffect, Transaction } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { Carts } from "./carts.ts";
import { type Mark, nearestLine, setMarks } from "./marks.ts";
import { setupFor } from "./setup.ts";
import { decode, difference, isTextPath } from "./text.ts";
import { editorPhrases } from "./words.ts";

interface HiddenFile {
  state: EditorState;
  scroll: StateEffect<unknown>;
}

const phrases = new Compartment();

export class Editor {
  private readonly view: EditorView;
  private readonly hidden = new Map<string, HiddenFile>();
  /** The file in the view. */
  private path: string | undefined;
  private readonly carts: Carts;

  constructor(parent: HTMLElement, carts: Carts) {
    this.carts = carts;
    this.view = new EditorView({
      parent,
      dispatchTransactions: (transactions, view) => {
        view.update(transactions);
        const isTyped = (it: Transaction) => it.docChanged && !it.annotation(Transaction.remote);
        if (this.path && transactions.some(isTyped)) {
          carts.type(this.path, view.state.doc.toString());
        }
      },
    });
  }

  /** Shows a file as it is now, and says whether it is text that can be edited. */
  show(path: string): boolean {
    const bytes = this.carts.read(path);
    const text = bytes && isTextPath(path) ? decode(bytes) : undefined;
    if (text === undefined) return false;
    if (path !== this.path) this.switchTo(path, text);
    const shown = this.view.state.doc.toString();
    if (shown !== text) {
      // Undo takes back only what was typed here, and leaves the workshop's or another tab's change.
      const annotations = [Transaction.remote.of(true), Transaction.addToHistory.of(false)];
      this.view.dispatch({ changes: difference(shown, text), annotations });
    }
    return true;
  }

  mark(marks: Mark[]): void {
    this.view.dispatch({ effects: setMarks.of(marks) });
  }

  goTo(line: number): void {
    const anchor = nearestLine(this.view.state.doc, line).to;
    const effects = EditorView.scrollIntoView(anchor, { y: "center" });
    this.view.dispatch({ selection: { anchor }, effects });
  }

  focus(): void {
    this.view.focus();
  }

  undo(): void {
    undo(this.view);
  }

  redo(): void {
    redo(this.view);
  }

  /** Puts CodeMirror's own words into the page's language. */
  translate(): void {
    this.view.dispatch({ effects: phrases.reconfigure(EditorState.phrases.of(editorPhrases())) });
  }

  private switchTo(path: string, text: string): void {
    const { view } = this;
    if (this.path) this.hidden.set(this.path, { state: view.state, scroll: view.scrollSnapshot() });
    this.path = path;
    const known = this.hidden.get(path);
    const extensions = [setupFor(path), phrases.of([])];
    view.setState(known?.state ?? EditorState.create({ doc: text, extensions }));
    view.dispatch({ effects: known?.scroll ?? EditorView.scrollIntoView(0) });
    this.translate();
  }
}
