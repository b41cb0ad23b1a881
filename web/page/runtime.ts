// The WebAssembly module that plays a game.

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
