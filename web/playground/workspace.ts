// One open project: its game, its editors, and which of them show.

import { batch, computed, effect, signal, untracked } from "@preact/signals";

import { saveAs } from "../page/browser";
import type { Place } from "../page/protocol";
import { attempt, type Question, tell } from "./dialogs";
import { Editor } from "./editor/editor";
import { Game } from "./game/game";
import { Drawing } from "./pixels/drawing";
import { toZip } from "./project/archive";
import { kindOf } from "./project/paths";
import { changed, Content, type Files, languageOf, mainOf, type Project, slugOf } from "./project/project";
import { Draft } from "./storage/draft";
import * as shelf from "./storage/shelf";
import { TestRun } from "./tools/test-run";

export type Panel = "output" | "tests" | "reference";
/** On a small screen, which one part shows beside the game. */
export type Part = "game" | "code" | "files" | "panel";
/** What it is until its first change makes it a project. */
export type Source = "example" | "link";

export async function download({ name, files }: Pick<Project, "name" | "files">): Promise<void> {
  saveAs(new File([await toZip(files)], `${slugOf(name)}.zip`));
}

export class Workspace {
  readonly draft: Draft;
  readonly game: Game;
  readonly editor: Editor;
  readonly panel = signal<Panel>("output");
  readonly part = signal<Part>("code");
  readonly query = signal("");
  /** For a file that has both a preview and text. */
  readonly prefersText = signal(false);
  readonly testRun = signal<TestRun | null>(null);
  /** The file that is showing. */
  readonly path = computed(() => (this.draft.files.value.has(this.chosen.value) ? this.chosen.value : mainOf(this.draft.files.value)));
  readonly language = computed(() => languageOf(kindOf(this.path.value) === "script" ? this.path.value : mainOf(this.draft.files.value)));

  private readonly chosen = signal("");
  private readonly drawings = new Map<string, Drawing>();
  private readonly closing = new AbortController();
  private isTyping = false;

  constructor(
    project: Project,
    id: string | null,
    isStored: boolean,
    readonly source: Source = "example",
  ) {
    this.draft = new Draft(project, id, isStored, (copies) => tell(`Another tab changed the same file. Its version is now ${copies.join(" and ")}.`));
    this.game = new Game(() => this.draft.project.peek());
    this.editor = new Editor({
      files: () => this.files,
      onEdit: (path, text, isWhole) => this.edit(path, text, isWhole),
      lookUp: (name) => this.lookUp(name),
    });

    this.watch(() => [this.path.value, this.draft.files.value] as const, ([path, files]) => {
      const text = ["picture", "sound"].includes(kindOf(path)) ? null : (files.get(path)?.text ?? null);
      if (text !== null) this.editor.show(path, text);
    });
    this.watch(() => this.draft.files.value, () => this.game.reloadSoon(this.isTyping));
    this.watch(() => this.game.problem.value, (problem) => this.editor.mark(problem));
    this.watch(() => this.game.shown.value, (place) => place && this.goTo(place));

    // Deleting another project may have made room for this one.
    shelf.onChange((id) => (id === this.draft.id.value || !this.draft.isSafe) && void this.draft.sync(), this.closing.signal);
    document.addEventListener("visibilitychange", () => void this.draft.sync(), { signal: this.closing.signal });
    if (!isStored) void this.draft.sync();
    void this.game.start();
  }

  get files(): Files {
    return this.draft.files.peek();
  }

  close(): void {
    this.closing.abort();
    this.testRun.value?.stop();
    this.game.quit();
    this.editor.destroy();
  }

  show(path: string): void {
    this.chosen.value = path;
    this.part.value = "code";
  }

  showPanel(panel: Panel): void {
    this.panel.value = panel;
    this.part.value = "panel";
  }

  goTo({ path, line }: Place): void {
    if (!this.files.has(path)) return;
    this.prefersText.value = true;
    this.show(path);
    this.editor.goTo(line ?? 1);
  }

  /** Gives the keyboard to whatever shows the file, once that is on the page. */
  focusFile(): void {
    this.part.value = "code";
    requestAnimationFrame(() => {
      if (this.editor.element.offsetParent) this.editor.focus();
      else (document.querySelector<HTMLElement>(".pixels canvas") ?? document.querySelector<HTMLElement>(".file-bar button"))?.focus();
    });
  }

  lookUp(name: string): void {
    this.query.value = name;
    this.showPanel("reference");
  }

  renameFile(from: string, to: string): void {
    const [content, wasShowing] = [this.files.get(from), this.path.value === from];
    if (!content) return;
    this.editor.rename(from, to);
    batch(() => {
      if (wasShowing) this.chosen.value = to;
      this.draft.change(changed(this.files, [[from, null], [to, content]]));
    });
  }

  /** Its strokes to undo last until something else changes the file. */
  drawingOf(path: string, content: Content): Drawing | null {
    const known = this.drawings.get(path);
    if (known?.content === content) return known;
    const drawing = Drawing.of(content, (drawn, mayCrop) => this.draft.change(changed(this.files, [[path, drawn]]), mayCrop));
    if (drawing) this.drawings.set(path, drawing);
    return drawing;
  }

  /** What Ctrl-S does. Everything is stored already, so it keeps a version, and shows the last edit at once. */
  async save(): Promise<void> {
    this.game.reloadSoon(false);
    this.draft.keepVersion();
    await this.draft.sync();
    if (this.draft.isSafe) tell("Saved, and kept as a version.");
  }

  download(): void {
    attempt("The project was not downloaded", download(this.draft.project.peek()));
  }

  /** What Versions will have of something that is about to go, for a question to say. */
  get wayBack(): Pick<Question, "text" | "aside"> {
    if (this.draft.isSafe) return { text: ["Versions can bring back what is there now."] };
    return { text: ["This browser is not storing your changes, so what is there now may be lost."], aside: { label: "Download first", action: () => this.download() } };
  }

  async runTests(update: boolean): Promise<void> {
    this.testRun.value?.stop();
    const run = (this.testRun.value = new TestRun(this.files, update));
    const written = await run.written;
    if (this.closing.signal.aborted || written.size === 0) return;
    const files = changed(this.files, written);
    if (run.files === this.files) run.files = files;
    this.draft.change(files, true);
    tell(`Wrote ${[...written.keys()].join(", ")}.`);
  }

  private edit(path: string, text: string, isWhole: boolean): void {
    this.isTyping = !isWhole;
    this.draft.change(changed(this.files, [[path, Content.of(text)]]));
    this.isTyping = false;
  }

  private watch<T>(read: () => T, react: (value: T) => unknown): void {
    const stop = effect(() => {
      const value = read();
      untracked(() => react(value));
    });
    this.closing.signal.addEventListener("abort", stop);
  }
}
