// The playground. The address's fragment says what is open: a file of the library, or `code=` and a shared project.

import type { Problem } from "../page/protocol";
import { element } from "../page/stage";
import { offer } from "../page/storage";
import { Editor } from "./editor";
import { Preview } from "./preview";
import * as projects from "./project";

const FIRST_GAME = "scripts/bouncing_ball.lua";
const GROUPS = { scripts: "Games", examples: "Examples" };
const TYPING_PAUSE_MS = 350;
const NEWS_MS = 5000;

const chooser = element("chooser", HTMLSelectElement);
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
  private readonly preview = new Preview((problem) => this.showProblem(problem));
  /** The fragment that it was opened by, under which its edits are kept. */
  private key = "";
  private project: projects.Project = { origin: FIRST_GAME, scripts: {} };
  private assets = new Map<string, Uint8Array>();
  private problem: Problem | null = null;
  private reloadTimer = 0;

  constructor(private readonly library: projects.Library) {
    for (const [folder, label] of Object.entries(GROUPS)) {
      const origins = library.origins.filter((origin) => origin.startsWith(folder));
      const name = (origin: string): string => `${projects.titleOf(origin)} (${projects.languageOf(origin) === "lua" ? "Lua" : "Rhai"})`;
      const group = Object.assign(document.createElement("optgroup"), { label });
      group.append(...origins.map((origin) => new Option(name(origin), origin)));
      chooser.append(group);
    }
    chooser.addEventListener("change", () => (location.hash = chooser.value));
    window.addEventListener("hashchange", () => attempt(this.open()));
    onClick("restart", () => attempt(this.restart().then(() => this.preview.focus())));
    onClick("share", () => attempt(this.share()));
    onClick("add", () => this.addFile());
    onClick("problem", () => this.goToProblem());
    onClick("download", () => {
      const name = `${projects.titleOf(this.project.origin).toLowerCase().replaceAll(" ", "-")}.zip`;
      offer(document.createElement("a"), new File([projects.toZip(this.project, this.assets)], name)).click();
    });
    onClick("revert", () => {
      if (!confirm("Throw away your changes to this game?")) return;
      projects.keep(this.key, null);
      attempt(this.open());
    });
  }

  async open(): Promise<void> {
    const { hash } = location;
    let key = hash.slice(1) || (projects.kept("last") ?? FIRST_GAME);
    let project: projects.Project;
    try {
      project = await this.find(key);
    } catch (error) {
      tell(`That link cannot be opened: it may have been cut short. ${String(error)}`);
      project = await this.find((key = FIRST_GAME));
    }
    const assets = await this.library.assets(project.origin);
    if (location.hash !== hash) return;
    clearTimeout(this.reloadTimer);
    [this.key, this.project, this.assets] = [key, project, assets];
    projects.keep("last", key);
    history.replaceState(null, "", `#${key}`);
    chooser.value = key.startsWith("code=") ? "" : key;
    this.editor.forgetAll();
    this.showFile(projects.mainOf(project));
    await this.restart();
  }

  private async find(key: string): Promise<projects.Project> {
    const edited = projects.keptProject(key, this.library);
    if (edited) return edited;
    if (key.startsWith("code=")) return projects.fromLink(key.slice("code=".length), this.library);
    if (!this.library.origins.includes(key)) throw new Error("there is no such game");
    return this.library.open(key);
  }

  private restart(): Promise<void> {
    return this.preview.start(this.project, this.assets);
  }

  private showFile(path: string): void {
    this.editor.show(path, this.project.scripts[path] ?? "");
    tabs.replaceChildren(...Object.keys(this.project.scripts).map((name) => {
      const tab = Object.assign(document.createElement("button"), { textContent: name, role: "tab", ariaSelected: String(name === path) });
      tab.addEventListener("click", () => this.showFile(name));
      return tab;
    }));
  }

  private addFile(): void {
    const language = projects.languageOf(this.project.origin);
    const path = prompt("The new module's name:", `helpers.${language}`);
    if (path === null) return;
    if (!projects.isPlainScript(path)) return tell(`Use letters, digits, _ and /, and end with .${language}`);
    this.edit(path, this.project.scripts[path] ?? "");
    this.showFile(path);
  }

  private edit(path: string, text: string): void {
    this.project.scripts[path] = text;
    if (!projects.keep(this.key, JSON.stringify(this.project))) tell("This browser is not keeping your work. Download it before you leave.");
    clearTimeout(this.reloadTimer);
    this.reloadTimer = setTimeout(() => {
      if (this.preview.isRunning) this.preview.reload(this.project);
      else attempt(this.restart());
    }, TYPING_PAUSE_MS);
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
    if (!this.problem || !(this.problem.path in this.project.scripts)) return;
    this.showFile(this.problem.path);
    this.editor.goTo(this.problem.line ?? 1);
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
