// What the packed page and the playground both need to know of the browser, and ask of it.

/** Every browser on an iPhone or an iPad is Safari inside. */
export const IS_SAFARI = /AppleWebKit/.test(navigator.userAgent) && !/Chrom(e|ium)\//.test(navigator.userAgent);

function isInAnotherSite(): boolean {
  try {
    return window.top?.location.origin !== location.origin;
  } catch {
    return true;
  }
}

/**
 * In another site's iframe, Safari takes every write, and forgets it when it quits. No call reveals that, and its Storage
 * Access API is only for cookies.
 */
export const IS_STORAGE_FLEETING = IS_SAFARI && isInAnotherSite();

export const IS_FRAMED = window.top !== window;

/** In an iframe, focusing takes the keys from the page around it, and scrolls that page. So only a player brings the focus in. */
export function offerFocus(element: HTMLElement): void {
  if (!IS_FRAMED || document.hasFocus()) element.focus({ preventScroll: true });
}

/** An iPhone has no `fullscreenElement` at all. */
export const isFullscreen = (): boolean => Boolean(document.fullscreenElement);

let hasAskedToPersist = false;

/** Spares this site when the browser makes room. Firefox asks its user, so call it only when there is something to keep. */
export function askToPersist(): void {
  if (hasAskedToPersist) return;
  hasAskedToPersist = true;
  // A page that is not served by https has no `storage`.
  (navigator as { storage?: Partial<StorageManager> }).storage?.persist?.().catch(() => undefined);
}

/** `randomUUID` needs https. It starts with a letter, since an object keeps only such keys in their order. */
export function randomName(): string {
  return `n${[...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("")}`;
}

/** Makes `link` save `file`. */
export function offer(link: HTMLAnchorElement, file: File): HTMLAnchorElement {
  if (link.href) URL.revokeObjectURL(link.href);
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  return link;
}

export function saveAs(file: File): void {
  offer(document.createElement("a"), file).click();
}
