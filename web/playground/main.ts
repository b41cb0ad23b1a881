// The playground. The address's fragment says what is open: a file of the library, or `code=` and a shared project.

import { saveAs } from "../page/browser";
import type { Place, Problem } from "../page/protocol";
import { element } from "../page/stage";
import { Chooser } from "./chooser";
import { Draft, keptProject, lastOpened, setLastOpened, sourceOf } from "./draft";
import { Editor } from "./editor";
import { Keeping } from "./keeping";
import { Preview } from "./preview";
import * as projects from "./project";

const FIRST_GAME = "scripts/bouncing_ball.lua";
const TYPING_PAUSE_MS = 350;
const NEWS_MS = 5000;

const tabs = element("tabs", HTMLElement);
const problemButton = element("problem", HTMLButtonElement);
const news = element("news", HTMLElement);
let newsTimer = 0;

function tell(text: string): void {
  news.textContent = text;
  clearTimeout(newsTimer);
  newsTimer = setTimeout(() => (news.textContent = ""), NEWS_MS);
}

function attempt(work: Promise<void>): void {
  work.catch((error: unknown) => tell(`That did not work. ${String(error)}`));
}

function onClick(id: string, action: () => void): void {
  element(id, HTMLButtonElement).addEventListener("click", action);
}

class Playground {
  private readonly editor = new Editor(element("editor", HTMLElement), (path, text) => this.edit(path, text));
  private readonly preview = new Preview(
    (problem) => this.showProblem(problem),
    (place) => this.goTo(place),
    () => attempt(this.restart()),
  );
  private readonly keeping = new Keeping(() => this.download());
  private readonly chooser: Chooser;
  private draft = new Draft("", { origin: FIRST_GAME, scripts: {} });
  private assets = new Map<string, Uint8Array>();
  private problem: Problem | null = null;
  private reloadTimer = 0;
  private reloadFrame = 0;

  constructor(private readonly library: projects.Library) {
    this.chooser = new Chooser(library, (key) => (location.hash = key));
    window.addEventListener("hashchange", () => attempt(this.open()));
    window.addEventListener("storage", (event) => attempt(this.followOtherTab(event)));
    // A tab that was asleep has had no events.
    document.addEventListener("visibilitychange", () => this.sync());
    onClick("restart", () => attempt(this.restart().then(() => this.preview.focus())));
    onClick("share", () => attempt(this.share()));
    onClick("add", () => this.addFile());
    onClick("problem", () => this.goToProblem());
    onClick("download", () => this.download());
    onClick("revert", () => attempt(this.revert()));
  }

  private get project(): projects.Project {
    return this.draft.project;
  }

  private get isOpen(): boolean {
    return this.draft.key !== "";
  }

  async open(): Promise<void> {
    const { hash } = location;
    let key = hash.slice(1) || (lastOpened() ?? FIRST_GAME);
    if (key === this.draft.key) return this.showAddress();
    let project: projects.Project;
    try {
      project = keptProject(key) ?? (await this.original(key));
    } catch (error) {
      tell(`That link cannot be opened: it may have been cut short. ${String(error)}`);
      if (this.isOpen) return this.showAddress();
      project = keptProject((key = FIRST_GAME)) ?? (await this.original(key));
    }
    const assets = await this.library.assets(project.origin);
    if (location.hash !== hash) return;
    // Only now, since the editor took keys while those loaded.
    this.sync();
    const mayLeave = await this.keeping.mayLeave();
    if (location.hash !== hash) return;
    if (!mayLeave) return this.showAddress();
    this.assets = assets;
    this.preview.quit();
    await this.show(new Draft(key, project));
  }

  private async original(key: string): Promise<projects.Project> {
    const source = sourceOf(key);
    if (source.startsWith("code=")) return projects.fromLink(source.slice("code=".length));
    if (!this.library.origins.includes(source)) throw new Error("there is no such game");
    return this.library.open(source);
  }

  private show(draft: Draft): Promise<void> {
    this.cancelReload();
    this.draft = draft;
    draft.sync();
    this.keeping.show(draft);
    setLastOpened(draft.key);
    this.showAddress();
    this.editor.forgetAll();
    this.showFile(projects.mainOf(draft.project));
    return this.restart();
  }

  private showAddress(): void {
    history.replaceState(null, "", `#${this.draft.key}`);
    this.chooser.show(this.draft.key);
  }

  private async revert(): Promise<void> {
    const { draft } = this;
    const original = await this.original(draft.key);
    if (draft !== this.draft || !(await this.keeping.mayRevert()) || draft !== this.draft) return;
    draft.forget();
    await this.show(new Draft(draft.key, original));
  }

  private async followOtherTab(event: StorageEvent): Promise<void> {
    const { draft } = this;
    if (!draft.isRevertedBy(event)) return this.sync();
    const original = await this.original(draft.key);
    if (draft !== this.draft || !draft.isRevertedBy(event)) return this.sync();
    tell("This game was reverted in another tab.");
    await this.show(new Draft(draft.key, original));
  }

  /** Keeps this tab's work, and shows that of others. */
  private sync(): void {
    if (!this.isOpen) return;
    const before = this.project.scripts;
    const copies = this.draft.sync();
    this.keeping.show(this.draft);
    if (copies.length > 0) tell(`Another tab changed the same file. Its version is now ${copies.join(" and ")}.`);
    const changed = Object.entries(this.project.scripts).filter(([path, text]) => before[path] !== text);
    if (changed.length === 0) return;
    for (const [path, text] of changed) this.editor.follow(path, text);
    this.showTabs();
    this.reloadSoon();
  }

  private restart(): Promise<void> {
    return this.preview.start(this.project, this.assets);
  }

  private showFile(path: string): void {
    this.editor.show(path, this.project.scripts[path] ?? "");
    this.showTabs();
  }

  private showTabs(): void {
    tabs.replaceChildren(...Object.keys(this.project.scripts).map((name) => {
      const ariaSelected = String(name === this.editor.path);
      const tab = Object.assign(document.createElement("button"), { textContent: name, role: "tab", ariaSelected });
      tab.addEventListener("click", () => this.showFile(name));
      return tab;
    }));
  }

  private addFile(): void {
    const language = projects.languageOf(this.project.origin);
    const path = prompt("The new module's name:", `helpers.${language}`);
    if (path === null) return;
    if (!projects.isPlainScript(path)) return tell(`Use letters, digits, _ and /, and end with .${language}`);
    this.sync();
    this.edit(path, this.project.scripts[path] ?? "");
    this.showFile(path);
  }

  private edit(path: string, text: string): void {
    this.draft.edit(path, text);
    this.sync();
    this.reloadSoon();
  }

  /** It waits for a frame, so that a hidden tab does not run each edit that is made in another. */
  private reloadSoon(): void {
    const reload = (): void => (this.preview.isRunning ? this.preview.reload(this.project) : attempt(this.restart()));
    this.cancelReload();
    this.reloadTimer = setTimeout(() => (this.reloadFrame = requestAnimationFrame(reload)), TYPING_PAUSE_MS);
  }

  private cancelReload(): void {
    clearTimeout(this.reloadTimer);
    cancelAnimationFrame(this.reloadFrame);
  }

  private download(): void {
    const name = `${projects.titleOf(this.project.origin).toLowerCase().replaceAll(" ", "-")}.zip`;
    saveAs(new File([projects.toZip(this.project, this.assets)], name));
  }

  private showProblem(problem: Problem | null): void {
    this.problem = problem;
    this.editor.mark(problem);
    problemButton.hidden = problem === null;
    if (!problem) return;
    const place = [problem.path, problem.line].filter(Boolean).join(":");
    problemButton.textContent = `${place}: ${problem.message}${problem.hint ? `\nTry: ${problem.hint}` : ""}`;
  }

  private goToProblem(): void {
    if (!this.problem) return;
    this.goTo(this.problem);
    this.editor.focus();
  }

  private goTo({ path, line }: Place): void {
    if (!(path in this.project.scripts)) return;
    this.showFile(path);
    this.editor.goTo(line ?? 1);
  }

  private async share(): Promise<void> {
    const link = new URL(`#code=${projects.toLink(this.project)}`, location.href).href;
    try {
      await navigator.clipboard.writeText(link);
      tell("Copied a link that holds your code.");
    } catch {
      prompt("This link holds your code:", link);
    }
  }
}

attempt(projects.Library.load().then((library) => new Playground(library).open()));
