// What a packed game's page and a room's joining page share: one game that fills the window, behind a cover.

import { Away } from "./away";
import { isFullscreen, offer } from "./browser";
import { cover, news, offerRetry, progress } from "./cover";
import { Invitation } from "./invitation";
import type { Entry, Room } from "./protocol";
import { type Program, Runtime } from "./runtime";
import { Saves } from "./saves";
import { type Game, SavesPanel } from "./saves-panel";
import { keepSeat } from "./seat";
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

const crash = element("crash", HTMLAnchorElement);
const fullscreen = element("fullscreen", HTMLButtonElement);
export const query = new URLSearchParams(location.search);

/** Waits on the cover until the player is ready, and gives the room that they go to, if any. */
export type Door = (isFirst: boolean) => Promise<Entry | null>;

export class Player implements Game {
  private readonly saves = new Saves();
  private readonly gamehost = new Gamehost((message) => this.stage?.request({ message: { json: JSON.stringify(message) } }));
  private readonly control = query.has("control");
  private readonly invitation = new Invitation(document.body, () => this.focus());
  private readonly away = new Away(element("stage", HTMLElement), () => {
    this.followPlayer();
    this.focus();
  });
  private isHeld = false;
  private isInRoom = false;
  private entry: Entry | null = null;
  /** A guest's way back. */
  private seat: Entry | null = null;
  private stage: Stage | null = null;
  private starts = 0;

  constructor(
    private readonly program: Program,
    private readonly door: Door,
    private readonly pack?: Uint8Array,
    private readonly replay?: Uint8Array,
  ) {
    new SavesPanel(document.body, this.saves, this);
    if (this.control) this.gamehost.call = (method, params) => new Promise((resolve) => resolve(this.stage?.call(method, params)));
    window.addEventListener("focus", () => this.focus());
    // A page that leaves is hidden after its game has ended, and must not then forget its seat.
    document.addEventListener("visibilitychange", () => {
      if (this.seat || !document.hidden) keepSeat(document.hidden ? this.seat : null);
    });
    window.addEventListener("pagehide", () => keepSeat(this.seat));
    fullscreen.addEventListener("click", () => {
      this.stage?.setFullscreen(!isFullscreen());
      this.focus();
    });
  }

  /** Through the door. The page is never loaded again, as it may hold the only saves. */
  open(isFirst = true): void {
    this.play(() => {
      cover.hidden = false;
      return this.door(isFirst);
    }).catch((error: unknown) => offerRetry(error).then(() => this.open(isFirst)));
  }

  /** At once, and to the same room as before. */
  start(): void {
    this.play(() => Promise.resolve(this.entry)).catch((error: unknown) => offerRetry(error).then(() => this.start()));
  }

  hold(on: boolean): void {
    this.isHeld = on;
    this.followPlayer();
  }

  quit(): void {
    this.stage?.quit();
  }

  focus(): void {
    if (!this.away.isAway && this.stage?.isOpen) this.stage.focus();
  }

  /** A game that cannot hear its player waits, unless a room's other players need it. Some pages need no player. */
  private followPlayer(): void {
    const isMissed = this.away.isAway && !this.control && !this.replay && this.stage?.isOpen === true;
    this.away.show(isMissed);
    this.stage?.hold(this.isHeld || (isMissed && !this.isInRoom));
  }

  private async play(enter: () => Promise<Entry | null>): Promise<void> {
    const start = ++this.starts;
    const runtime = await Runtime.start(this.program);
    progress.hidden = true;
    const entry = start === this.starts ? await enter() : null;
    // Saves were loaded meanwhile.
    if (start !== this.starts) return;
    this.entry = entry;
    cover.hidden = crash.hidden = true;

    // Safari allows sound only if this follows the click at once.
    const stage = new Stage(element("stage", HTMLElement), runtime, this.audience(), this.saves, query.get("renderer"));
    this.stage = stage;
    if (this.replay) stage.request({ replay: {} }, this.replay);
    await stage.start({ main: null, name: "", seed: query.get("seed"), control: this.control, entry }, this.pack);
    this.followPlayer();
    this.focus();
    fullscreen.hidden = !document.fullscreenEnabled;
    window.gamehost = this.gamehost;
  }

  private follow(room: Room | null): void {
    const { name = null, watches = false, how } = this.entry ?? {};
    this.isInRoom = room !== null;
    this.followPlayer();
    const isGuest = room !== null && !room.is_host;
    this.seat = isGuest ? { how: how === "download" ? how : "join", link: room.link, name, watches, token: room.token } : null;
    this.invitation.show(room?.is_host && room.is_open ? room.link : "");
    if (room?.is_open && how === "download") document.title = room.title;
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
      room: (room) => this.follow(room),
      file(file, isCrash) {
        if (isCrash) offer(crash, file).hidden = false;
        announce("file", file);
      },
      ended: (status) => {
        announce("ended", status);
        news.textContent = status === 0 ? "" : lastSaid.replace(/^gamehost: (.)/, (_, first: string) => first.toUpperCase());
        this.open(false);
      },
    };
  }
}

// In an iframe these would scroll the page around it, even before the game has the keyboard.
window.addEventListener("keydown", (event) => {
  const { target } = event;
  const isForTarget = target instanceof HTMLTextAreaElement || target instanceof HTMLInputElement ||
    (target instanceof HTMLButtonElement && event.code === "Space");
  if (/^(Space|Arrow|Page|Home|End)/.test(event.code) && !isForTarget) event.preventDefault();
});
