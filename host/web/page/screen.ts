// The picture: its size on the page, and full screen.

import { canvas, isTouch, stage } from "./dom.ts";
import { HEIGHT, WIDTH } from "./wasm.ts";

const context = canvas.getContext("2d", { alpha: false });

export function draw(rgba: Uint8ClampedArray<ArrayBuffer>): void {
  context?.putImageData(new ImageData(rgba, WIDTH, HEIGHT), 0, 0);
}

/** Keeps the picture as large as fits. */
export function fitToStage(): void {
  const fit = () => {
    const room = stage.getBoundingClientRect();
    const largest = Math.min(room.width / WIDTH, room.height / HEIGHT) * devicePixelRatio;
    // A whole number of the device's pixels keeps ours even. On a phone size matters more, and its
    // pixels are too small for the difference to show.
    const scale = isTouch() || largest < 1 ? largest : Math.floor(largest + 0.001);
    stage.style.setProperty("--pixel", `${String(scale / devicePixelRatio)}px`);
  };
  new ResizeObserver(fit).observe(stage);
  fit();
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
