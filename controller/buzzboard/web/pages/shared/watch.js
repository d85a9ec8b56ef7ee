/** Keeps a part of a page in step with a route that has no live socket. */
import { ApiError } from "./api.js";
import { redrawing } from "./taps.js";

const EVERY_MS = 700;

/**
 * `draw` is called only for news, and with null while there is no answer.
 * @template View @param {() => Promise<View>} ask @param {(view: View | null) => void} draw
 */
export async function watch(ask, draw) {
  let drawn = "";
  for (;;) {
    const view = await ask().catch((error) => {
      if (error instanceof ApiError) return null;
      throw error;
    });
    if (drawn !== JSON.stringify(view)) redrawing(() => draw(view));
    drawn = JSON.stringify(view);
    await new Promise((resolve) => setTimeout(resolve, EVERY_MS));
  }
}
