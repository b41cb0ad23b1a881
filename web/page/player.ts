// The page of a packed game.

import { download, type Language, loadProgram, Runtime } from "./runtime";
import { type Audience, element, Stage } from "./stage";
import { offer } from "./storage";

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

async function play(): Promise<void> {
  const onBytes = (count: number): void => void (progress.value += count);
  const replayName = query.get("replay");
  const [program, pack, replay] = await Promise.all([
    loadProgram(document.body.dataset.language as Language, onBytes),
    download("game.pack", onBytes),
    replayName === null ? null : downloadReplay(replayName),
  ]);
  const runtime = await Runtime.start(program);
  progress.hidden = true;
  const control = query.has("control");
  if (!control) await clickOn("Play");
  cover.hidden = true;

  const gamehost = new Gamehost((message) => stage.request({ message: { json: JSON.stringify(message) } }));
  const announce = (kind: string, detail: unknown): void => void gamehost.dispatchEvent(new CustomEvent(kind, { detail }));
  let lastSaid = "";
  const audience: Audience = {
    print: (text) => console.log(text),
    say: (text) => console.warn((lastSaid = text)),
    message: (message) => announce("message", message),
    file(file, isCrash) {
      if (isCrash) offer(element("crash", HTMLAnchorElement), file).hidden = false;
      announce("file", file);
    },
    ended(status) {
      announce("ended", status);
      news.textContent = status === 0 ? "" : lastSaid;
      void clickOn("Play again").then(() => location.reload());
    },
  };
  const stage = new Stage(element("stage", HTMLElement), runtime, audience, query.get("renderer"));
  if (replay) stage.request({ replay: {} }, replay);
  stage.start({ main: null, name: "", seed: query.get("seed"), control }, pack);
  stage.focus();
  window.addEventListener("focus", () => stage.focus());

  const fullscreen = element("fullscreen", HTMLButtonElement);
  fullscreen.hidden = !document.fullscreenEnabled;
  fullscreen.addEventListener("click", () => {
    stage.setFullscreen(document.fullscreenElement === null);
    stage.focus();
  });
  if (control) gamehost.call = (method, params) => new Promise((resolve) => resolve(stage.call(method, params)));
  window.gamehost = gamehost;
}

// In an iframe these would scroll the page around it, even before the game has the keyboard.
window.addEventListener("keydown", (event) => {
  const isForTarget = event.target instanceof HTMLTextAreaElement || (event.target === button && event.code === "Space");
  if (/^(Space|Arrow|Page|Home|End)/.test(event.code) && !isForTarget) event.preventDefault();
});

play().catch((error: unknown) => {
  progress.hidden = true;
  cover.hidden = false;
  news.textContent = location.protocol === "file:"
    ? "A browser does not run this from a file. Serve its folder, for example with: python3 -m http.server"
    : `The game did not load. ${String(error)}`;
});
