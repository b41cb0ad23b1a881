// A project's game as it runs, in signals that the page shows.

import { batch, computed, signal } from "@preact/signals";

import { saveAs } from "../../page/browser";
import type { Line } from "../../page/lines";
import type { Entry, Marks, Problem, Room, Status } from "../../page/protocol";
import { Runtime } from "../../page/runtime";
import { Saves } from "../../page/saves";
import { SavesPanel } from "../../page/saves-panel";
import { type Audience, CallError, Stage } from "../../page/stage";
import { isTest } from "../project/paths";
import { type Files, mainOf, type Project } from "../project/project";
import { program } from "./program";

const LINES_KEPT = 200;
const LONGEST_LINE = 2000;
const TYPING_PAUSE_MS = 350;
/** Between the reloads of a drag or a stroke, each of which the timeline keeps. */
const RELOAD_GAP_MS = 60;

const NO_STATUS: Status = { tick: 0, first: 0, last: 0, is_paused: false, shown: null, problem: null };
const NO_MARKS: Marks = { reloads: [], slow: [], looped: null, pins: [] };

export type Phase = { is: "loading" | "running" | "ended" } | { is: "failed"; reason: string };

const isAlike = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

export class Game {
  /** Holds the canvas and the button for saves. */
  readonly element = Object.assign(document.createElement("div"), { className: "game" });
  readonly phase = signal<Phase>({ is: "loading" });
  readonly status = signal(NO_STATUS);
  readonly isPaused = computed(() => this.status.value.is_paused);
  readonly problem = signal<Problem | null>(null);
  /** The line that `why` or a click on the picture has found. */
  readonly shown = signal<Status["shown"]>(null);
  readonly marks = signal(NO_MARKS);
  readonly lines = signal<(Line & { id: number })[]>([]);
  readonly room = signal<Room | null>(null);
  /** The replay of the error that is showing. */
  readonly crash = signal<File | null>(null);

  private readonly canvasHolder = Object.assign(document.createElement("div"), { className: "stage" });
  private readonly saves: Saves;
  private stage: Stage | null = null;
  /** What the runtime has. */
  private given: Files = new Map();
  private starts = 0;
  private linesSoFar = 0;
  private reloadTimer = 0;
  private reloadFrame = 0;
  private reloadedAt = 0;

  constructor(private readonly project: () => Project) {
    this.saves = new Saves(project().saves.space);
    this.element.append(this.canvasHolder);
    new SavesPanel(this.element, this.saves, {
      hold: (on) => this.stage?.hold(on),
      quit: () => this.quit(),
      start: () => void this.start(),
      focus: () => this.focus(),
    });
  }

  get hasKeyboard(): boolean {
    return this.canvasHolder.contains(document.activeElement);
  }

  /** It never fails: `phase` says how it went. */
  async start(entry: Entry | null = null): Promise<void> {
    const start = ++this.starts;
    this.cancelReload();
    this.stage?.close();
    this.phase.value = { is: "loading" };
    try {
      const runtime = await Runtime.start(await program());
      if (start === this.starts) await this.play(runtime, entry);
    } catch (error) {
      if (start === this.starts) this.phase.value = { is: "failed", reason: (error as Error).message };
    }
  }

  /** In a room it is the game's own restart, which keeps the guests. */
  restart(): void {
    if (this.room.value) this.press("f5");
    else void this.start().then(() => this.focus());
  }

  /** With `on_quit`, which a restart leaves out. */
  quit(): void {
    this.starts++;
    this.cancelReload();
    this.stage?.quit();
  }

  /** After a change to the files. It waits for a frame, so that a hidden tab does not run each edit that is made in another. */
  reloadSoon(isTyping: boolean): void {
    if (!isTyping && this.reloadFrame !== 0) return;
    this.cancelReload();
    const wait = isTyping ? TYPING_PAUSE_MS : this.reloadedAt + RELOAD_GAP_MS - performance.now();
    this.reloadTimer = setTimeout(() => (this.reloadFrame = requestAnimationFrame(() => this.reload())), wait);
  }

  focus(): void {
    this.stage?.focus();
  }

  press(key: string): void {
    this.stage?.press(key);
  }

  togglePause(): void {
    const resumes = this.status.value.is_paused;
    this.call(resumes ? "resume" : "pause");
    if (resumes) this.focus();
  }

  seek(tick: number): void {
    this.call("seek", { tick: Math.max(tick, this.status.value.first) });
  }

  unpin(code: string): void {
    this.stage?.request({ pin: { code } });
  }

  private async play(runtime: Runtime, entry: Entry | null): Promise<void> {
    const renderer = new URLSearchParams(location.search).get("renderer");
    const hadKeyboard = this.hasKeyboard;
    const stage: Stage = new Stage(this.canvasHolder, runtime, this.audience(() => this.stage === stage), this.saves, renderer);
    [this.stage, this.given] = [stage, new Map()];
    batch(() => {
      [this.lines.value, this.marks.value] = [[], NO_MARKS];
      this.follow(NO_STATUS);
    });
    this.giveChanges();
    await stage.start({ main: mainOf(this.given), name: this.project().saves.name, seed: null, control: false, entry });
    if (!stage.isOpen) return;
    this.phase.value = { is: "running" };
    if (hadKeyboard) this.focus();
    // The editor took keys meanwhile.
    if (this.given !== this.project().files) this.reloadSoon(true);
  }

  private audience(isCurrent: () => boolean): Audience {
    const ifCurrent = <T>(action: (value: T) => void) => (value: T): void => {
      if (isCurrent()) action(value);
    };
    return {
      lines: ifCurrent((lines) => this.print(lines)),
      status: ifCurrent((status) => this.follow(status)),
      marks: ifCurrent((marks) => (this.marks.value = marks)),
      room: ifCurrent((room) => (this.room.value = room)),
      ended: ifCurrent(() => (this.phase.value = { is: "ended" })),
      file: (file, isCrash) => (isCrash ? (this.crash.value = file) : saveAs(file)),
    };
  }

  /** Says whether any of them is the game's. */
  private giveChanges(): boolean {
    const { files } = this.project();
    const paths = [...new Set([...files.keys(), ...this.given.keys()])].filter((path) => files.get(path) !== this.given.get(path));
    for (const path of paths) {
      const content = files.get(path);
      this.stage?.request(content ? { file: { path } } : { remove: { path } }, content?.bytes);
    }
    this.given = files;
    return paths.some((path) => !isTest(path) && !/(^|\/)snapshots\//.test(path));
  }

  private reload(): void {
    this.reloadFrame = 0;
    const phase = this.phase.value.is;
    if (phase === "ended") void this.start();
    if (phase !== "running" || !this.giveChanges()) return;
    // They were about files that have since changed.
    this.lines.value = this.lines.value.filter(({ kind }) => kind !== "say");
    this.call("reload");
    this.reloadedAt = performance.now();
  }

  private cancelReload(): void {
    clearTimeout(this.reloadTimer);
    cancelAnimationFrame(this.reloadFrame);
    this.reloadFrame = 0;
  }

  private call(method: string, params?: object): void {
    try {
      if (this.phase.value.is === "running") this.stage?.call(method, params);
    } catch (error) {
      // A failed reload comes with the status too.
      if (!(error instanceof CallError && method === "reload")) this.print([{ kind: "say", text: (error as Error).message }]);
    }
  }

  private follow(status: Status): void {
    batch(() => {
      this.status.value = status;
      if (!isAlike(status.problem, this.problem.value)) this.problem.value = status.problem;
      if (!isAlike(status.shown, this.shown.value)) this.shown.value = status.shown;
      if (!status.problem) this.crash.value = null;
    });
  }

  private print(lines: Line[]): void {
    const added = lines.slice(-LINES_KEPT).map(({ kind, text }) => (
      { id: ++this.linesSoFar, kind, text: text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE)}...` : text }
    ));
    this.lines.value = [...this.lines.value, ...added].slice(-LINES_KEPT);
  }
}
