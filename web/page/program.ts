// Fetches a runtime, whose module comes packed with xz.

import { XzReadableStream } from "xz-decompress";

import { download, failure, loadGlue } from "./downloads";
import type { Program } from "./runtime";

/** It is unpacked while it arrives. */
async function loadModule(url: string, onPiece?: (piece: Uint8Array) => void): Promise<WebAssembly.Module> {
  if (typeof WebAssembly === "undefined") throw new Error("This browser has WebAssembly turned off, which games need.");
  let downloaded: Promise<unknown> = Promise.resolve();
  const packed = new ReadableStream<Uint8Array>({
    start(pieces) {
      downloaded = download(url, (piece) => {
        pieces.enqueue(piece);
        onPiece?.(piece);
      }).finally(() => pieces.close());
    },
  });
  const bytes = new Response(new XzReadableStream(packed)).arrayBuffer();
  const [module] = await Promise.all([bytes.then((whole) => WebAssembly.compile(whole)).catch(() => null), downloaded]);
  if (!module) throw failure(url, "arrived damaged, or this browser is too old to run it");
  return module;
}

/** `path` has no extension. It fails, and can be called again, as `download`. */
export async function loadProgram(path: string, onPiece?: (piece: Uint8Array) => void): Promise<Program> {
  const [create, module] = await Promise.all([loadGlue(`${path}.js`), loadModule(`${path}.wasm.xz`, onPiece)]);
  return { create, module };
}
