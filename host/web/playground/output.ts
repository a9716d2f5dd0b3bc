// What the cart prints.

import { element, onClick } from "./dom.ts";

const LINES_KEPT = 300;
const LONGEST_LINE = 1000;
/** A cart may print in every frame, so the page is changed no more often than this. */
const INTERVAL_MS = 100;

export class Output {
  private lines: string[] = [];
  private isDue = false;

  constructor() {
    onClick("clear-output", () => {
      this.clear();
    });
  }

  print(line: string): void {
    this.lines.push(line.slice(0, LONGEST_LINE));
    if (this.lines.length > 2 * LINES_KEPT) this.lines = this.lines.slice(-LINES_KEPT);
    if (this.isDue) return;
    this.isDue = true;
    setTimeout(() => {
      this.show();
    }, INTERVAL_MS);
  }

  clear(): void {
    this.lines = [];
    this.show();
  }

  private show(): void {
    this.isDue = false;
    const box = element("output");
    // Someone who has scrolled up is reading.
    const isAtEnd = box.scrollTop + box.clientHeight >= box.scrollHeight - 8;
    box.textContent = this.lines.slice(-LINES_KEPT).join("\n");
    if (isAtEnd) box.scrollTop = box.scrollHeight;
  }
}
