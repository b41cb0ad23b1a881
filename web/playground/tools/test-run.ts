// Running a project's tests.

import { signal } from "@preact/signals";

import type { Problem } from "../../page/protocol";
import { isTest } from "../project/paths";
import { Content, type Files } from "../project/project";
import { problemIn, type Progress, runTasks } from "./tools";

export interface TestResult {
  path: string;
  name: string;
  output: string[];
  failure: Problem | null;
  /** What a snapshot that differs looked like, and where it differs. */
  pictures: [path: string, content: Content][];
}

export type Ending = { is: "finished" | "stopped" } | { is: "failed"; reason: string };

export class TestRun {
  readonly results = signal<TestResult[]>([]);
  /** Nothing while it runs. */
  readonly ending = signal<Ending | null>(null);
  /** The snapshots that it wrote, once it has ended. */
  readonly written: Promise<Files>;

  private readonly stopping = new AbortController();
  private readonly snapshots = new Map<string, Content>();
  private pictures: TestResult["pictures"] = [];

  constructor(
    public files: Files,
    update: boolean,
  ) {
    const paths = [...files.keys()].filter(isTest).sort();
    const { signal } = this.stopping;
    this.written = runTasks(files, paths.map((path) => ({ test: { path, update } })), (progress) => this.hear(paths, progress), signal).then(
      (): Ending => ({ is: signal.aborted ? "stopped" : "finished" }),
      (error: Error): Ending => ({ is: "failed", reason: error.message }),
    ).then((ending) => {
      this.ending.value = ending;
      return this.snapshots;
    });
  }

  stop(): void {
    this.stopping.abort();
  }

  private hear(paths: string[], progress: Progress): void {
    if (!("task" in progress)) return;
    const path = paths[progress.task] ?? "";
    if ("stopped" in progress) return this.add({ path, name: "the rest of the file", output: [], failure: problemIn(path, progress.stopped) });
    const { answer, bytes } = progress;
    if (answer.kind === "tested") this.add({ path, ...answer });
    if (answer.kind !== "wrote") return;
    if (/\.(actual|diff)\.png$/.test(answer.path)) this.pictures.push([answer.path, new Content(bytes)]);
    else this.snapshots.set(answer.path, new Content(bytes));
  }

  private add(result: Omit<TestResult, "pictures">): void {
    this.results.value = [...this.results.value, { ...result, pictures: this.pictures }];
    this.pictures = [];
  }
}
