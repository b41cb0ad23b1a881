// The page's side of the worker.

import type { Problem } from "../../page/protocol";
import { program, PROGRAM_URL } from "../game/program";
import { type Bytes, type Files, mainOf, type Project, slugOf } from "../project/project";
import type { Job, Report, Task } from "./protocol";

export type Progress = Exclude<Report, { failed: string } | { done: true }>;

export const problemIn = (path: string, message: string): Problem => ({ path, line: null, message, hint: null, stack: [] });

/** It ends early, and does not fail, if `signal` says so. */
export async function runTasks(files: Files, tasks: Task[], listen: (progress: Progress) => void, signal?: AbortSignal): Promise<void> {
  const { module } = await program();
  if (signal?.aborted) return;
  const worker = new Worker("tools.js", { type: "module" });
  const job: Job = {
    module,
    glueUrl: `${PROGRAM_URL}.js`,
    pageUrl: new URL("page/", document.baseURI).href,
    files: [...files].map(([path, { bytes }]) => [path, bytes]),
    tasks,
  };
  await new Promise<void>((resolve, reject) => {
    signal?.addEventListener("abort", () => resolve());
    worker.onerror = (): void => reject(new Error("tools.js could not be started. Check your connection."));
    worker.onmessage = ({ data }: MessageEvent<Report>): void => {
      if ("done" in data) resolve();
      else if ("failed" in data) reject(new Error(data.failed));
      else listen(data);
    };
    worker.postMessage(job);
  }).finally(() => worker.terminate());
}

/** What is wrong with each of `paths` that a game could not read. */
export async function damageIn(files: Files, paths: string[]): Promise<Map<string, string>> {
  const damage = new Map<string, string>();
  if (paths.length === 0) return damage;
  await runTasks(files, paths.map((path) => ({ inspect: { path } })), (progress) => {
    if (!("task" in progress)) return;
    const problem = "stopped" in progress ? progress.stopped : progress.answer.kind === "inspected" ? progress.answer.problem : null;
    if (problem !== null) damage.set(paths[progress.task] ?? "", problem);
  });
  return damage;
}

export type Packed = { zip: Bytes; listing: string; warnings: string[] } | { problems: Problem[] };

/** The zip that `gamehost pack --target web` makes of the project's download. */
export async function pack({ name, files }: Project, onBytes: (count: number) => void, signal: AbortSignal): Promise<Packed | null> {
  let packed: Packed | null = null;
  const main = mainOf(files);
  await runTasks(files, [{ pack: { main, name: slugOf(name) } }], (progress) => {
    if ("downloaded" in progress) return onBytes(progress.downloaded);
    if ("stopped" in progress) packed = { problems: [problemIn(main, progress.stopped)] };
    else if (progress.answer.kind === "refused") packed = progress.answer;
    else if (progress.answer.kind === "packed") packed = { ...progress.answer, zip: progress.bytes };
  }, signal);
  return packed;
}
