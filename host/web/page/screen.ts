// The picture: its size on the page, and full screen.

import { canvas, isTouch, side, stage } from "./dom.ts";
import { HEIGHT, type Pixels, SIDE_WIDTH, WIDTH } from "./wasm.ts";

/** The picture may shrink to make room for the panel, but not below this many CSS pixels to one. */
const LEAST_PIXEL = 1.75;

const context = canvas.getContext("2d", { alpha: false });
const sideContext = side.getContext("2d", { alpha: false });

export function draw(picture: Pixels, panel: Pixels | undefined): void {
  context?.putImageData(new ImageData(picture, WIDTH, HEIGHT), 0, 0);
  if (panel) sideContext?.putImageData(new ImageData(panel, SIDE_WIDTH, HEIGHT), 0, 0);
  if (side.hidden !== !panel) {
    side.hidden = !panel;
    fit();
  }
}

/** The size of a pixel, in CSS pixels, when this many of them across are as large as fits. */
function pixelSize(width: number): number {
  const room = stage.getBoundingClientRect();
  const largest = Math.min(room.width / width, room.height / HEIGHT) * devicePixelRatio;
  // A whole number of the device's pixels keeps ours even. On a phone size matters more, and its
  // pixels are too small for the difference to show.
  const scale = isTouch() || largest < 1 ? largest : Math.floor(largest + 0.001);
  return scale / devicePixelRatio;
}

function fit(): void {
  const size = pixelSize(side.hidden ? WIDTH : WIDTH + SIDE_WIDTH);
  stage.style.setProperty("--pixel", `${String(size)}px`);
}

/** Keeps the picture as large as fits. */
export function fitToStage(): void {
  new ResizeObserver(fit).observe(stage);
  fit();
}

/** Tells whether the panel would fit beside the picture, now and whenever the page changes size. */
export function watchRoom(tell: (hasRoom: boolean) => void): void {
  new ResizeObserver(() => {
    tell(pixelSize(WIDTH + SIDE_WIDTH) >= Math.min(pixelSize(WIDTH), LEAST_PIXEL));
  }).observe(stage);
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
