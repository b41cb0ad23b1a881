// Saves. They go to localStorage because it is written at once, so they outlast a tab that closes. In an iframe, any use
// of it may throw.

/** Players' saves are under this, so it cannot change. */
const PREFIX = "gamehost:";

export function storedFiles(): [path: string, bytes: Uint8Array][] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => [key.slice(PREFIX.length), new TextEncoder().encode(localStorage.getItem(key) ?? "")]);
  } catch {
    return [];
  }
}

/** With no bytes, it removes the file. Says whether it could. */
export function store(path: string, bytes: Uint8Array | null): boolean {
  try {
    if (bytes) localStorage.setItem(PREFIX + path, new TextDecoder().decode(bytes));
    else localStorage.removeItem(PREFIX + path);
    return true;
  } catch {
    return false;
  }
}

/** Makes `link` save `file`. */
export function offer(link: HTMLAnchorElement, file: File): HTMLAnchorElement {
  if (link.href) URL.revokeObjectURL(link.href);
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  return link;
}
