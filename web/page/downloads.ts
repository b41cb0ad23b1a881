// Fetches a page's files, and says in plain words why one did not arrive.

import type { Program } from "./runtime";

/** How often each address has failed. */
const failures = new Map<string, number>();

/** Its message is for a player to read. */
export function failure(url: string, why: string): Error {
  failures.set(url, (failures.get(url) ?? 0) + 1);
  return new Error(`${url.replace(/[?#].*/, "").split("/").at(-1)} ${why}.`);
}

/** `onPiece` gets each piece as it arrives. After a failure, calling it again really tries again. */
export async function download(url: string, onPiece?: (piece: Uint8Array) => void): Promise<Uint8Array<ArrayBuffer>> {
  const lost = (): never => {
    throw failure(url, "could not be downloaded. Check your connection");
  };
  // The browser may have kept a bad answer.
  const response = await fetch(url, { cache: failures.has(url) ? "reload" : "default" }).catch(lost);
  if (!response.ok || !response.body) {
    throw failure(url, response.status === 404 ? "is not on the server" : `could not be downloaded: the server answered ${response.status}`);
  }
  const reader = response.body.getReader();
  const pieces: Uint8Array[] = [];
  for (;;) {
    const { value } = await reader.read().catch(lost);
    if (!value) break;
    pieces.push(value);
    onPiece?.(value);
  }
  const bytes = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    bytes.set(piece, at);
    at += piece.length;
  }
  // As a hotel's network does, or a server that answers every address with its home page.
  const isPage = /^\s*<(!doctype html|html)/i.test(new TextDecoder().decode(bytes.subarray(0, 64)));
  if (isPage && !/\.html(\.txt)?$/.test(url)) throw failure(url, "did not arrive: the server or the network sent a web page instead");
  return bytes;
}

export async function loadGlue(url: string): Promise<Program["create"]> {
  // A browser remembers an import that failed, under its whole address. A fragment makes that new, and is not sent.
  const address = new globalThis.Request(url).url + (failures.has(url) ? `#${failures.get(url)}` : "");
  // An import cannot ask to pass over a bad answer that the browser has kept.
  if (failures.has(url)) await download(url);
  const glue = (await import(address).catch(() => null)) as { default?: Program["create"] } | null;
  if (glue?.default) return glue.default;
  // An import does not say what went wrong, and a download does.
  failures.set(url, (failures.get(url) ?? 0) + 1);
  await download(url);
  throw failure(url, "arrived damaged, or the server does not send it as JavaScript");
}
