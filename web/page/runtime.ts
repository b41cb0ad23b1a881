// The WebAssembly module that plays a game.

import type { Notice, Request } from "./protocol";

export type Language = "lua" | "rhai";

/** The bytes are the runtime's own memory, and are good only until this returns. */
export type Listener = (notice: Notice, bytes: Uint8Array<ArrayBuffer>) => void;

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

/** `onBytes` gets the length of each piece as it arrives. */
export async function download(url: string, onBytes?: (count: number) => void): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(url);
  if (!response.ok || !response.body) throw new Error(`${url}: the server answered ${response.status}`);
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(piece, stream) {
      onBytes?.(piece.length);
      stream.enqueue(piece);
    },
  });
  return new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
}

/** `path` has no extension. It is compiled from bytes, because many servers give `.wasm` the wrong type for streaming. */
export async function loadProgram(path: string, onBytes?: (count: number) => void): Promise<Program> {
  const [glue, module] = await Promise.all([
    import(new URL(`${path}.js`, document.baseURI).href) as Promise<{ default: Program["create"] }>,
    download(`${path}.wasm`, onBytes).then((bytes) => WebAssembly.compile(bytes)),
  ]);
  return { create: glue.default, module };
}

export class Runtime {
  listener: Listener = () => undefined;

  private constructor(private readonly instance: Instance) {}

  static async start(program: Program): Promise<Runtime> {
    const decoder = new TextDecoder();
    const instance = await new Promise<Instance>((resolve, reject) => {
      const settings = {
        instantiateWasm(imports: WebAssembly.Imports, receive: (made: WebAssembly.Instance) => void): object {
          WebAssembly.instantiate(program.module, imports).then(receive, reject);
          return {};
        },
        onNotice(json: number, jsonLength: number, bytes: number, length: number): void {
          const text = decoder.decode(instance.HEAPU8.subarray(json, json + jsonLength));
          runtime.listener(JSON.parse(text) as Notice, instance.HEAPU8.subarray(bytes, bytes + length));
        },
      };
      program.create(settings).then(resolve, reject);
    });
    const runtime: Runtime = new Runtime(instance);
    return runtime;
  }

  request(request: Request, bytes: Uint8Array = new Uint8Array()): void {
    const json = new TextEncoder().encode(JSON.stringify(request));
    const length = json.length + bytes.length;
    const address = this.instance._malloc(length);
    if (address === 0) throw new Error("there is not enough memory");
    this.instance.HEAPU8.set(json, address);
    this.instance.HEAPU8.set(bytes, address + json.length);
    this.instance._gamehost_request(address, json.length, length);
    this.instance._free(address);
  }

  useContext(context: WebGL2RenderingContext): void {
    const { GL } = this.instance;
    GL.makeContextCurrent(GL.registerContext(context, { majorVersion: 2, enableExtensionsByDefault: false }));
    this.request({ context: { is_there: true } });
  }
}
