// The canvas: its size in device pixels, and WebGL or the rasteriser's pixels on it.

/** It asks on a canvas of its own, because one that has had WebGL can no longer take the rasteriser's pixels. */
function hasRealGpu(): boolean {
  const context = document.createElement("canvas").getContext("webgl2", { failIfMajorPerformanceCaveat: true });
  if (!context) return false;
  const name = String(context.getParameter(context.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? context.RENDERER));
  context.getExtension("WEBGL_lose_context")?.loseContext();
  return !/SwiftShader|llvmpipe|softpipe|Basic Render/.test(name);
}

export class Picture {
  readonly canvas = document.createElement("canvas");
  private size: [number, number] = [1, 1];
  private hasWebGl = false;
  /** Lies over a canvas whose WebGL has failed or is lost, and takes the rasteriser's pixels for it. */
  private standIn: HTMLCanvasElement | null = null;

  /** The canvas becomes the first child of `parent`. */
  constructor(parent: HTMLElement, signal: AbortSignal) {
    parent.prepend(this.canvas);
    this.watchSize(signal);
  }

  /** `renderer` is "gpu", "software", or anything else for the GPU if there is a real one. */
  openGpu(renderer: string | null, onChange: (isThere: boolean) => void): WebGL2RenderingContext | null {
    if (renderer !== "gpu" && (renderer === "software" || !hasRealGpu())) return null;
    const context = this.canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
    this.hasWebGl = context !== null;
    this.canvas.addEventListener("webglcontextlost", (event) => {
      // This asks for it back.
      event.preventDefault();
      onChange(false);
    });
    this.canvas.addEventListener("webglcontextrestored", () => {
      this.standIn?.remove();
      this.standIn = null;
      onChange(true);
    });
    return context;
  }

  /** Gives the size of the frame that is about to be drawn. */
  fit(): [number, number] {
    const [width, height] = this.size;
    for (const canvas of [this.canvas, this.standIn]) {
      if (canvas && (canvas.width !== width || canvas.height !== height)) Object.assign(canvas, { width, height });
    }
    return this.size;
  }

  show(bytes: Uint8Array<ArrayBuffer>, width: number, height: number): void {
    if (this.hasWebGl && !this.standIn) {
      this.standIn = Object.assign(document.createElement("canvas"), { className: "stand-in", width, height });
      this.canvas.after(this.standIn);
    }
    const pixels = new ImageData(new Uint8ClampedArray(bytes.buffer, bytes.byteOffset, bytes.length), width);
    (this.standIn ?? this.canvas).getContext("2d", { alpha: false })?.putImageData(pixels, 0, 0);
  }

  private watchSize(signal: AbortSignal): void {
    const measure = (exact?: ResizeObserverSize): void => {
      const box = this.canvas.getBoundingClientRect();
      // The exact size settles only the rounding, as not every browser has it, or keeps it true under zoom.
      const side = (rough: number, whole = 0): number => Math.max(Math.abs(whole - rough) <= 1 ? whole : Math.round(rough), 1);
      this.size = [side(box.width * devicePixelRatio, exact?.inlineSize), side(box.height * devicePixelRatio, exact?.blockSize)];
    };
    const observer = new ResizeObserver(([entry]) => measure(entry?.devicePixelContentBoxSize?.[0]));
    observer.observe(this.canvas, "devicePixelContentBoxSize" in ResizeObserverEntry.prototype ? { box: "device-pixel-content-box" } : {});
    signal.addEventListener("abort", () => observer.disconnect());
    measure();
  }
}
