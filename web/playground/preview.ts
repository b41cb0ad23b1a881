// The running game, with its timeline and its prints.

import { strToU8 } from "fflate";

import { offer, saveAs } from "../page/browser";
import type { Line } from "../page/lines";
import type { Place, Problem, Status } from "../page/protocol";
import { type Language, loadProgram, type Program, Runtime } from "../page/runtime";
import { Saves } from "../page/saves";
import { SavesPanel } from "../page/saves-panel";
import { CallError, element, Stage } from "../page/stage";
import { languageOf, mainOf, type Project, titleOf } from "./project";

const LINES_KEPT = 200;
const LONGEST_LINE = 2000;

export class Preview {
  private readonly timeline = element("timeline", HTMLInputElement);
  private readonly pause = element("pause", HTMLButtonElement);
  private readonly prints = element("prints", HTMLElement);
  private readonly crash = element("crash", HTMLAnchorElement);
  private readonly programs = new Map<Language, Program>();
  private readonly saves = new Saves();
  private stage: Stage | null = null;
  private status: Status | null = null;
  private starts = 0;

  constructor(
    private readonly onProblem: (problem: Problem | null) => void,
    private readonly onPlace: (place: Place) => void,
    restart: () => void,
  ) {
    new SavesPanel(element("screen", HTMLElement), this.saves, {
      hold: (on) => this.stage?.hold(on),
      quit: () => this.quit(),
      start: restart,
      focus: () => this.focus(),
    });
    this.timeline.addEventListener("input", () => this.call("seek", { tick: this.timeline.valueAsNumber }));
    this.pause.addEventListener("click", () => {
      const resumes = this.status?.is_paused;
      this.call(resumes ? "resume" : "pause");
      if (resumes) this.stage?.focus();
    });
    for (const [id, ticks] of [["back", -1], ["forward", 1]] as const) {
      element(id, HTMLButtonElement).addEventListener("click", () => {
        if (this.status) this.call("seek", { tick: Math.max(this.status.tick + ticks, this.status.first) });
      });
    }
  }

  get isRunning(): boolean {
    return this.stage?.isOpen ?? false;
  }

  async start(project: Project, assets: Map<string, Uint8Array>): Promise<void> {
    const start = ++this.starts;
    this.stage?.close();
    const language = languageOf(project.origin);
    const program = this.programs.get(language) ?? (await loadProgram(language));
    this.programs.set(language, program);
    const runtime = await Runtime.start(program);
    // Another game was chosen meanwhile.
    if (start !== this.starts) return;

    this.prints.replaceChildren();
    this.show({ tick: 0, first: 0, last: 0, is_paused: false, shown: null, problem: null });
    this.stage = new Stage(element("stage", HTMLElement), runtime, {
      // The page shows the crash replay as a link, and has no use for the command that plays it.
      lines: (lines) => this.print(lines.filter(({ kind, text }) => kind === "print" || !text.startsWith("To see this happen again"))),
      status: (status) => this.show(status),
      ended: () => this.say("The game has ended. Restart it, or edit its code."),
      file: (file, isCrash) => {
        if (isCrash) offer(this.crash, file).hidden = false;
        else saveAs(file);
      },
    }, this.saves, new URLSearchParams(location.search).get("renderer"));
    for (const [path, bytes] of assets) this.stage.request({ file: { path } }, bytes);
    this.write(project);
    const name = titleOf(project.origin).toLowerCase().replaceAll(" ", "_");
    await this.stage.start({ main: mainOf(project), name, seed: null, control: false, entry: null });
  }

  /** With `on_quit`, which a restart leaves out. */
  quit(): void {
    this.stage?.quit();
  }

  reload(project: Project): void {
    this.write(project);
    this.call("reload");
  }

  focus(): void {
    this.stage?.focus();
  }

  private write(project: Project): void {
    for (const [path, text] of Object.entries(project.scripts)) this.stage?.request({ file: { path } }, strToU8(text));
  }

  private call(method: string, params?: object): void {
    try {
      if (this.isRunning && this.stage?.hasStarted) this.stage.call(method, params);
    } catch (error) {
      // A failed reload comes with the status too.
      if (!(error instanceof CallError && method === "reload")) this.say(String(error));
    }
  }

  private show(status: Status): void {
    if (JSON.stringify(status.problem) !== JSON.stringify(this.status?.problem)) this.onProblem(status.problem);
    if (status.shown && JSON.stringify(status.shown) !== JSON.stringify(this.status?.shown)) this.onPlace(status.shown);
    if (!status.problem) this.crash.hidden = true;
    this.status = status;
    Object.assign(this.timeline, { min: status.first, max: status.last, value: status.tick });
    element("tick", HTMLOutputElement).value = String(status.tick);
    element("screen", HTMLElement).classList.toggle("paused", status.is_paused);
    this.pause.textContent = status.is_paused ? "Play" : "Pause";
  }

  private say(text: string): void {
    this.print([{ kind: "say", text }]);
  }

  private print(lines: Line[]): void {
    const { prints } = this;
    const isAtEnd = prints.scrollTop + prints.clientHeight >= prints.scrollHeight - 8;
    for (const { kind, text } of lines.slice(-LINES_KEPT)) {
      const textContent = text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE)}...` : text;
      prints.append(Object.assign(document.createElement("div"), { textContent, className: kind }));
    }
    while (prints.childElementCount > LINES_KEPT) prints.firstElementChild?.remove();
    if (isAtEnd) prints.scrollTop = prints.scrollHeight;
  }
}
