// What lies over a game until it plays: how far it has loaded, and what went wrong.

import { offerFocus } from "./browser";
import { element } from "./stage";

export const cover = element("cover", HTMLElement);
export const news = element("news", HTMLElement);
export const progress = element("progress", HTMLProgressElement);
const retry = element("retry", HTMLButtonElement);

/** Says why the game did not load, and waits until the player tries again. */
export async function offerRetry(error: unknown): Promise<void> {
  const isFile = location.protocol === "file:";
  progress.hidden = true;
  cover.hidden = false;
  retry.hidden = isFile;
  news.textContent = isFile
    ? "A browser does not run this from a file. Serve its folder, for example with: python3 -m http.server"
    : `The game did not load. ${error instanceof Error ? error.message : String(error)}`;
  offerFocus(retry);
  await new Promise((resolve) => retry.addEventListener("click", (event) => resolve(event.stopPropagation()), { once: true }));
  retry.hidden = true;
  news.textContent = "";
}

/** Shows the progress of `load`, for as many tries as it takes. */
export async function loadWithRetry<T>(load: (onPiece: (piece: Uint8Array) => void) => Promise<T>): Promise<T> {
  for (;;) {
    let hasFailed = false;
    Object.assign(progress, { value: 0, hidden: false });
    try {
      // When one download fails, the others go on.
      return await load(({ length }) => void (progress.value += hasFailed ? 0 : length));
    } catch (error) {
      hasFailed = true;
      await offerRetry(error);
    }
  }
}
