// The picture: its size on the page, and full screen.

import { canvas, hasMode, isTouch, setMode, side, stage } from "./dom.ts";
import { HEIGHT, type Pixels, SIDE_WIDTH, WIDTH } from "./wasm.ts";

/** The picture may shrink to make room for the panel, but not below this many CSS pixels to one. */
const LEAST_PIXEL = 1.75;

const context = canvas.getContext("2d", { alpha: false });
const sideContext = side.getContext("2d", { alpha: false });

export function draw(picture: Pixels, panel: Pixels | undefined): void {
  context?.putImageData(new ImageData(picture, WIDTH, HEIGHT), 0, 0);
  const width = panel ? panel.length / (HEIGHT * 4) : side.width;
  if (side.hidden !== !panel || side.width !== width) {
    side.hidden = !panel;
    side.width = width;
    fit();
  }
  if (panel) sideContext?.putImageData(new ImageData(panel, width, HEIGHT), 0, 0);
}

/** The size for a pixel, in CSS pixels, if it can be this large at most. */
function evenSize(most: number): number {
  const largest = most * devicePixelRatio;
  // A whole number of the device's pixels keeps ours even. On a phone size matters more, and its
  // pixels are too small for the difference to show.
  const scale = isTouch() || largest < 1 ? largest : Math.floor(largest + 0.001);
  return scale / devicePixelRatio;
}

/** The size of a pixel when this many of them across are as large as fits. */
function pixelSize(width: number): number {
  const room = stage.getBoundingClientRect();
  return evenSize(Math.min(room.width / width, room.height / HEIGHT));
}

function fit(): void {
  let size = pixelSize(WIDTH + (side.hidden ? 0 : side.width));
  let sideSize = size;
  let isStacked = false;
  if (!side.hidden && side.width === WIDTH) {
    // The workshop is worked with a finger or the mouse, so it may have two thirds of the room.
    const room = stage.getBoundingClientRect();
    const across = room.width / WIDTH;
    const down = room.height / HEIGHT;
    const longer = Math.max(across, down);
    isStacked = down > across;
    sideSize = evenSize(Math.min(across, down, (longer * 2) / 3));
    size = evenSize(Math.min(sideSize, longer - sideSize));
  }
  setMode("stacked", isStacked);
  stage.style.setProperty("--pixel", `${String(size)}px`);
  side.style.height = `${String(sideSize * HEIGHT)}px`;
  side.style.width = `${String(sideSize * side.width)}px`;
}

/** Keeps the picture as large as fits. */
export function fitToStage(): void {
  new ResizeObserver(fit).observe(stage);
  fit();
}

/** Whether a panel can be shown with the picture. The workshop always is, at the side or below. */
export function hasRoom(): boolean {
  const fitsRules = pixelSize(WIDTH + SIDE_WIDTH) >= Math.min(pixelSize(WIDTH), LEAST_PIXEL);
  return fitsRules || hasMode("workshop");
}

/** Enters or leaves full screen, and says whether the browser allowed it. */
export async function setFullscreen(on: boolean): Promise<boolean> {
  if (on === Boolean(document.fullscreenElement)) return true;
  try {
    await (on ? document.documentElement.requestFullscreen() : document.exitFullscreen());
    return true;
  } catch {
    return false;
  }
}
