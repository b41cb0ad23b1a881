// The page of a packed game.

import { offer } from "./browser";
import { download, type Language, loadProgram, type Program, Runtime } from "./runtime";
import { Saves } from "./saves";
import { type Game, SavesPanel } from "./saves-panel";
import { type Audience, element, Stage } from "./stage";

/** `window.gamehost`. It also gets the events `message`, `file` and `ended`, each with a `detail`. */
class Gamehost extends EventTarget {
  /** Only under `?control`. */
  call?: (method: string, params?: object) => Promise<unknown>;

  constructor(readonly send: (message: unknown) => void) {
    super();
  }
}

declare global {
  interface Window {
    gamehost?: Gamehost;
  }
}

const cover = element("cover", HTMLElement);
const button = element("play", HTMLButtonElement);
const progress = element("progress", HTMLProgressElement);
const news = element("news", HTMLElement);
const crash = element("crash", HTMLAnchorElement);
const fullscreen = element("fullscreen", HTMLButtonElement);
const query = new URLSearchParams(location.search);

function clickOn(label: string): Promise<unknown> {
  cover.hidden = button.hidden = false;
  button.textContent = label;
  button.focus();
  return new Promise((resolve) => cover.addEventListener("click", resolve, { once: true }));
}

async function downloadReplay(name: string): Promise<Uint8Array> {
  if (new URL(name, location.href).origin !== location.origin) throw new Error("a replay must be on the game's own site");
  return download(name);
}

class Player implements Game {
  private readonly saves = new Saves();
  private readonly gamehost = new Gamehost((message) => this.stage?.request({ message: { json: JSON.stringify(message) } }));
  private readonly control = query.has("control");
  private stage: Stage | null = null;
  private starts = 0;

  constructor(
    private readonly program: Program,
    private readonly pack: Uint8Array,
    private readonly replay: Uint8Array | null,
  ) {
    new SavesPanel(document.body, this.saves, this);
    if (this.control) this.gamehost.call = (method, params) => new Promise((resolve) => resolve(this.stage?.call(method, params)));
    window.addEventListener("focus", () => this.focus());
    fullscreen.addEventListener("click", () => {
      this.stage?.setFullscreen(document.fullscreenElement === null);
      this.focus();
    });
  }

  /** With a label, it waits for a click on that. The page is never loaded again, as it may hold the only saves. */
  start(label?: string): void {
    this.play(label).catch(showFailure);
  }

  hold(on: boolean): void {
    this.stage?.hold(on);
  }

  quit(): void {
    this.stage?.quit();
  }

  focus(): void {
    this.stage?.focus();
  }

  private async play(label?: string): Promise<void> {
    const start = ++this.starts;
    const runtime = await Runtime.start(this.program);
    progress.hidden = true;
    if (label && start === this.starts) await clickOn(label);
    // Saves were loaded meanwhile.
    if (start !== this.starts) return;
    cover.hidden = crash.hidden = true;

    // Safari allows sound only if this follows the click at once.
    const stage = new Stage(element("stage", HTMLElement), runtime, this.audience(), this.saves, query.get("renderer"));
    this.stage = stage;
    if (this.replay) stage.request({ replay: {} }, this.replay);
    await stage.start({ main: null, name: "", seed: query.get("seed"), control: this.control }, this.pack);
    stage.focus();
    fullscreen.hidden = !document.fullscreenEnabled;
    window.gamehost = this.gamehost;
  }

  private audience(): Audience {
    const announce = (kind: string, detail: unknown): void => void this.gamehost.dispatchEvent(new CustomEvent(kind, { detail }));
    let lastSaid = "";
    return {
      lines(lines) {
        for (const { kind, text } of lines) {
          if (kind === "print") console.log(text);
          else console.warn((lastSaid = text));
        }
      },
      message: (message) => announce("message", message),
      file(file, isCrash) {
        if (isCrash) offer(crash, file).hidden = false;
        announce("file", file);
      },
      ended: (status) => {
        announce("ended", status);
        news.textContent = status === 0 ? "" : lastSaid;
        this.start("Play again");
      },
    };
  }
}

async function load(): Promise<void> {
  const onBytes = (count: number): void => void (progress.value += count);
  const replayName = query.get("replay");
  const [program, pack, replay] = await Promise.all([
    loadProgram(document.body.dataset.language as Language, onBytes),
    download("game.pack", onBytes),
    replayName === null ? null : downloadReplay(replayName),
  ]);
  new Player(program, pack, replay).start(query.has("control") ? undefined : "Play");
}

function showFailure(error: unknown): void {
  progress.hidden = true;
  cover.hidden = false;
  news.textContent = location.protocol === "file:"
    ? "A browser does not run this from a file. Serve its folder, for example with: python3 -m http.server"
    : `The game did not load. ${String(error)}`;
}

// In an iframe these would scroll the page around it, even before the game has the keyboard.
window.addEventListener("keydown", (event) => {
  const { target } = event;
  const isForTarget = target instanceof HTMLTextAreaElement || (target instanceof HTMLButtonElement && event.code === "Space");
  if (/^(Space|Arrow|Page|Home|End)/.test(event.code) && !isForTarget) event.preventDefault();
});

load().catch(showFailure);
