// Marks the lines that have errors, with each message under its line.

import { StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import { make } from "./dom.ts";

export interface Mark {
  line: number;
  message: string;
}

export const setMarks = StateEffect.define<Mark[]>();

class MessageWidget extends WidgetType {
  private readonly message: string;

  constructor(message: string) {
    super();
    this.message = message;
  }

  override eq(other: MessageWidget): boolean {
    return other.message === this.message;
  }

  toDOM(): HTMLElement {
    const box = make("div", this.message);
    box.className = "error-message";
    return box;
  }
}

/** The line of this number. An error at the end of a file may be past its last line. */
export function nearestLine(text: Text, number: number): ReturnType<Text["line"]> {
  return text.line(Math.min(Math.max(number, 1), text.lines));
}

function decorate(marks: Mark[], text: Text): DecorationSet {
  const ranges = [];
  for (const mark of marks) {
    const line = nearestLine(text, mark.line);
    const widget = new MessageWidget(mark.message);
    ranges.push(Decoration.line({ class: "error-line" }).range(line.from));
    ranges.push(Decoration.widget({ widget, block: true, side: 1 }).range(line.to));
  }
  return Decoration.set(ranges, true);
}

export const errorMarks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(decorations, transaction) {
    const marks = transaction.effects.findLast((effect) => effect.is(setMarks));
    return marks ? decorate(marks.value, transaction.newDoc) : decorations.map(transaction.changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});
