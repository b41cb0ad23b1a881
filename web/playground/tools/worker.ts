// Tests, packing and checking run here, so that the game and the editor go on meanwhile, and they can be stopped.

import { download, loadGlue } from "../../page/downloads";
import { type Program, Runtime, whyItStopped } from "../../page/runtime";
import { type Answer, type Job, type Report, servedName, type Task } from "./protocol";

type Tools = Runtime<Task | { file: { path: string } } | { runtime_file: { path: string } }, Answer>;

const report = (message: Report): void => postMessage(message);

async function prepare(program: Program, { files }: Job): Promise<Tools> {
  const tools: Tools = await Runtime.start(program);
  for (const [path, bytes] of files) tools.request({ file: { path } }, bytes);
  return tools;
}

/** Says whether `tools` can be used again. */
async function perform(tools: Tools, job: Job, task: Task, place: number): Promise<boolean> {
  for (;;) {
    const needed: string[] = [];
    tools.listener = (answer, bytes): void => {
      if (answer.kind === "needs") needed.push(...answer.files);
      else report({ task: place, answer, bytes: bytes.slice() });
    };
    try {
      tools.request(task);
    } catch (error) {
      report({ task: place, stopped: whyItStopped(error) });
      return false;
    }
    if (needed.length === 0) return true;
    await Promise.all(needed.map(async (path) => {
      tools.request({ runtime_file: { path } }, await download(job.pageUrl + servedName(path), ({ length }) => report({ downloaded: length })));
    }));
  }
}

async function work(job: Job): Promise<void> {
  const program = { create: await loadGlue(job.glueUrl), module: job.module };
  let tools: Tools | null = null;
  for (const [place, task] of job.tasks.entries()) {
    tools ??= await prepare(program, job);
    if (!(await perform(tools, job, task, place))) tools = null;
  }
}

addEventListener("message", ({ data }: MessageEvent<Job>) => {
  work(data).then(() => report({ done: true }), (error: Error) => report({ failed: error.message }));
});
