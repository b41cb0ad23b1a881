// One game in one element: its canvas, its frames and its end. The packed page and the playground both use it.

import { isFullscreen } from "./browser";
import { Input } from "./input";
import { type Line, Lines } from "./lines";
import { Picture } from "./picture";
import type { Marks, Notice, Request, Room, Start, Status } from "./protocol";
import { type Runtime, whyItStopped } from "./runtime";
import type { Saves } from "./saves";
import { Sockets } from "./sockets";
import { Sound } from "./sound";

/** A slow frame must be able to refill what it used up, and no frame should decode all of the queue. */
const MUSIC_PIECES_A_FRAME = 8;
/** In a room, a page that the browser gives no frames makes its own, this many milliseconds apart. */
const KEEP_UP_MS = 100;

/** Each is called after the runtime has returned, so it may call the stage. */
export interface Audience {
  lines(lines: Line[]): void;
  file(file: File, isCrash: boolean): void;
  /** With the status that the program would end with. */
  ended(status: number): void;
  message?(message: unknown): void;
  status?(status: Status): void;
  marks?(marks: Marks): void;
  room?(room: Room | null): void;
}

export class CallError extends Error {
  constructor(
    message: string,
    readonly code: number,
    readonly data: unknown,
  ) {
    super(message);
  }
}

export class Stage {
  private readonly picture: Picture;
  private readonly field = document.createElement("textarea");
  private readonly closing = new AbortController();
  private readonly sound = new Sound();
  private readonly lines = new Lines((lines) => this.audience.lines(lines));
  private readonly sockets = new Sockets((request, bytes) => {
    this.request(request, bytes);
    this.keepUp();
  });
  private isInRoom = false;
  private keepUpTimer = 0;
  private lastFrameAt = 0;
  private input: Input | null = null;
  private response = "";
  private wantsFullscreen = false;
  /** The last that the game has asked for in this request. */
  private fullscreenAsked: boolean | null = null;
  private isHeld = false;
  private isSuspended = false;

  /** `renderer` is "gpu", "software", or anything else for the GPU if there is a real one. */
  constructor(
    private readonly element: HTMLElement,
    private readonly runtime: Runtime,
    private readonly audience: Audience,
    private readonly saves: Saves,
    renderer: string | null,
  ) {
    const { signal } = this.closing;
    runtime.listener = (notice, bytes): void => this.hear(notice, bytes);
    this.field.readOnly = true;
    this.field.ariaLabel = "The game";
    Object.assign(this.field, { autocapitalize: "off", autocomplete: "off", spellcheck: false, wrap: "off" });
    element.replaceChildren(this.field);
    this.picture = new Picture(element, signal);
    const context = this.picture.openGpu(renderer, (isThere) => this.request({ context: { is_there: isThere } }));
    if (context) runtime.useContext(context);

    document.addEventListener("visibilitychange", () => this.suspend(document.hidden), { signal });
    window.addEventListener("pageshow", () => this.suspend(document.hidden), { signal });
    window.addEventListener("pagehide", (event) => {
      // The browser keeps such a page for its Back button, and drops it later with no event.
      if (event.persisted) return this.suspend(true);
      this.request({ close: { may_return: true } });
      void saves.flush();
    }, { signal });
    // A browser may stop a context whose device is unplugged. A page that is not served by https is not told.
    (navigator as Partial<Navigator>).mediaDevices?.addEventListener("devicechange", () => this.sound.updatePause(), { signal });
    for (const gesture of ["pointerup", "keydown"]) {
      window.addEventListener(gesture, () => {
        this.sound.updatePause();
        if (this.wantsFullscreen) this.setFullscreen(true);
      }, { signal });
    }
  }

  get isOpen(): boolean {
    return !this.closing.signal.aborted;
  }

  get hasStarted(): boolean {
    return this.input !== null;
  }

  async start(start: Start, pack?: Uint8Array): Promise<void> {
    for (const [path, text] of await this.saves.read()) this.request({ stored: { path } }, new TextEncoder().encode(text));
    if (!this.isOpen) return;
    this.saves.forgetGame();
    const warn = (text: string): void => this.lines.add({ kind: "say", text });
    this.input = new Input(this.picture.canvas, this.field, start.main !== null, warn, this.closing.signal);
    this.request({ start }, pack);
    requestAnimationFrame(() => this.frame());
  }

  focus(): void {
    this.input?.focus();
  }

  /** As if the game had the keyboard. */
  press(key: string): void {
    this.input?.press(key);
  }

  request(request: Request, bytes?: Uint8Array): void {
    if (!this.isOpen) return;
    try {
      this.runtime.request(request, bytes);
    } catch (error) {
      // The runtime's memory cannot be trusted after this.
      this.lines.add({ kind: "say", text: `The game cannot go on: ${whyItStopped(error)}` });
      this.end(1);
    }
    this.sound.startVoices();
    this.saves.flushSoon();
    if (this.fullscreenAsked !== null) this.setFullscreen(this.fullscreenAsked);
    this.fullscreenAsked = null;
  }

  /** The result of a method of `--control`. */
  call(method: string, params: object = {}): unknown {
    this.response = "";
    this.request({ call: { line: JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }) } });
    if (!this.response) throw new Error("the game has ended");
    const { result, error } = JSON.parse(this.response) as { result?: unknown; error?: CallError };
    if (error) throw new CallError(error.message, error.code, error.data);
    return result;
  }

  /** A browser allows it only just after a click or a key, so a wish at another time waits for one. */
  setFullscreen(on: boolean): void {
    this.wantsFullscreen = on && document.fullscreenEnabled;
    if (this.wantsFullscreen) {
      (this.element.parentElement ?? this.element).requestFullscreen().then(() => (this.wantsFullscreen = false), () => undefined);
    } else if (isFullscreen()) {
      document.exitFullscreen().catch(() => undefined);
    }
  }

  /** Stops the game as a hidden tab does, or lets it go on. */
  hold(on: boolean): void {
    if (on === this.isHeld) return;
    this.isHeld = on;
    this.suspend(document.hidden);
  }

  /** With `on_quit`. */
  quit(): void {
    this.request({ close: { may_return: false } });
    this.close();
  }

  /** With no `on_quit`. */
  close(): void {
    if (!this.isOpen) return;
    this.closing.abort();
    this.sockets.closeAll();
    this.audience.room?.(null);
    this.sound.close();
    this.lines.flush();
  }

  private end(status: number): void {
    if (!this.isOpen) return;
    this.close();
    this.audience.ended(status);
  }

  /** A phone ends a hidden tab with no warning, so this is the last chance to save. */
  private suspend(isHidden: boolean): void {
    const on = isHidden || this.isHeld;
    if (!on) this.request({ wake: {} });
    else if (!this.isSuspended) this.request({ suspend: {} });
    void this.saves.flush();
    this.isSuspended = this.sound.isSuspended = on;
    this.sound.updatePause();
  }

  private frame(): void {
    if (!this.isOpen || !this.input) return;
    requestAnimationFrame(() => this.frame());
    if (!this.isSuspended) this.runFrame(this.input);
  }

  /**
   * A host hides its tab to send the link, and its guests must still get their world. A hidden tab's timers are slowed,
   * but its messages are not.
   */
  private keepUp(): void {
    clearTimeout(this.keepUpTimer);
    if (!this.isOpen || !this.isInRoom || !this.input) return;
    if (performance.now() - this.lastFrameAt >= KEEP_UP_MS) this.runFrame(this.input);
    this.keepUpTimer = setTimeout(() => this.keepUp(), KEEP_UP_MS);
  }

  private runFrame(input: Input): void {
    this.request({ frame: { size: this.picture.fit(), density: devicePixelRatio, events: input.take(), is_fullscreen: isFullscreen() } });
    for (let piece = 0; piece < MUSIC_PIECES_A_FRAME; piece++) {
      for (const track of this.sound.hungryTracks) this.request({ music: { track } });
    }
    this.lastFrameAt = performance.now();
  }

  private hear(notice: Notice, bytes: Uint8Array<ArrayBuffer>): void {
    switch (notice.kind) {
      case "started":
        break;
      case "print":
      case "say":
        this.lines.add(notice);
        break;
      case "message":
        queueMicrotask(() => this.audience.message?.(notice.message));
        break;
      case "status":
        queueMicrotask(() => this.audience.status?.(notice));
        break;
      case "marks":
        queueMicrotask(() => this.audience.marks?.(notice));
        break;
      case "room":
        this.isInRoom = notice.room !== null;
        queueMicrotask(() => {
          if (this.isOpen) this.audience.room?.(notice.room);
          this.keepUp();
        });
        break;
      case "connect":
      case "transmit":
      case "disconnect":
        this.sockets.apply(notice, bytes);
        break;
      case "ended":
        queueMicrotask(() => this.end(notice.status));
        break;
      case "download": {
        const file = new File([bytes], notice.name);
        queueMicrotask(() => this.audience.file(file, notice.is_crash));
        break;
      }
      case "response":
        this.response = notice.line;
        break;
      case "saving":
        queueMicrotask(() => this.saves.follow(notice));
        break;
      case "store":
      case "forget":
        this.saves.write(notice.path, notice.kind === "store" ? new TextDecoder().decode(bytes) : null);
        break;
      case "pixels":
        this.picture.show(bytes, notice.width, notice.height);
        break;
      case "fullscreen":
        this.fullscreenAsked = notice.on;
        break;
      case "cursor":
        this.picture.canvas.style.cursor = notice.on ? "" : "none";
        break;
      case "rumble":
        this.input?.pads.rumble(notice.pad, notice.strength, notice.seconds);
        break;
      case "text_input":
        this.input?.setTextInput(notice.on, notice.composes);
        break;
      default:
        this.sound.apply(notice, bytes);
    }
  }
}

/** The page's element with this id. */
export function element<T extends HTMLElement>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no #${id}`);
  return found;
}
