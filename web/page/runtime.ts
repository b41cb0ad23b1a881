// The WebAssembly module that plays a game.

import { XzReadableStream } from "xz-decompress";

import type { Notice, Request } from "./protocol";

export type Language = "lua" | "rhai";

/** The bytes are the runtime's own memory, and are good only until this returns. */
export type Listener<Heard> = (notice: Heard, bytes: Uint8Array<ArrayBuffer>) => void;

/** What Emscripten makes. */
interface Instance {
  HEAPU8: Uint8Array<ArrayBuffer>;
  GL: {
    registerContext(context: WebGL2RenderingContext, attributes: object): number;
    makeContextCurrent(handle: number): void;
  };
  _malloc(length: number): number;
  _free(address: number): void;
  _gamehost_request(address: number, jsonLength: number, length: number): void;
}

export interface Program {
  create(settings: object): Promise<Instance>;
  module: WebAssembly.Module;
}

/** How often each address has failed. */
const failures = new Map<string, number>();

/** Its message is for a player to read. */
function failure(url: string, why: string): Error {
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

/** `path` has no extension. It fails, and can be called again, as `download`. */
export async function loadProgram(path: string, onPiece?: (piece: Uint8Array) => void): Promise<Program> {
  const [create, module] = await Promise.all([loadGlue(`${path}.js`), loadModule(`${path}.wasm.xz`, onPiece)]);
  return { create, module };
}

/** In plain words, what `Runtime.request` has thrown. */
export function whyItStopped(error: unknown): string {
  // Firefox has an error of its own for a full stack.
  const isStackFull = error instanceof Error && /^(RangeError: .*call stack|InternalError: too much recursion)/i.test(String(error));
  return isStackFull ? "calls or values are nested too deeply for this browser" : String(error);
}

/** The playground's tools have requests and notices of their own. */
export class Runtime<Asked = Request, Heard = Notice> {
  listener: Listener<Heard> = () => undefined;

  private constructor(private readonly instance: Instance) {}

  static async start<Asked = Request, Heard = Notice>(program: Program): Promise<Runtime<Asked, Heard>> {
    const decoder = new TextDecoder();
    const instance = await new Promise<Instance>((resolve, reject) => {
      const settings = {
        instantiateWasm(imports: WebAssembly.Imports, receive: (made: WebAssembly.Instance) => void): object {
          WebAssembly.instantiate(program.module, imports).then(receive, reject);
          return {};
        },
        onNotice(json: number, jsonLength: number, bytes: number, length: number): void {
          const text = decoder.decode(instance.HEAPU8.subarray(json, json + jsonLength));
          runtime.listener(JSON.parse(text) as Heard, instance.HEAPU8.subarray(bytes, bytes + length));
        },
      };
      program.create(settings).then(resolve, reject);
    });
    const runtime: Runtime<Asked, Heard> = new Runtime(instance);
    return runtime;
  }

  request(request: Asked, bytes: Uint8Array = new Uint8Array()): void {
    const json = new TextEncoder().encode(JSON.stringify(request));
    const length = json.length + bytes.length;
    const address = this.instance._malloc(length);
    if (address === 0) throw new Error("there is not enough memory");
    this.instance.HEAPU8.set(json, address);
    this.instance.HEAPU8.set(bytes, address + json.length);
    this.instance._gamehost_request(address, json.length, length);
    this.instance._free(address);
  }

  useContext(this: Runtime, context: WebGL2RenderingContext): void {
    const { GL } = this.instance;
    GL.makeContextCurrent(GL.registerContext(context, { majorVersion: 2, enableExtensionsByDefault: false }));
    this.request({ context: { is_there: true } });
  }
}
