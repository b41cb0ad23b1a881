// What the runtime's tools are asked, and answer. `web/src/playground/protocol.rs` must agree.

import type { Problem } from "../../page/protocol";
import type { Bytes } from "../project/project";

export type Task =
  | { test: { path: string; update: boolean } }
  | { pack: { main: string; name: string } }
  | { inspect: { path: string } };

/** `wrote` and `packed` come with bytes. */
export type Answer =
  | { kind: "tested"; name: string; output: string[]; failure: Problem | null }
  | { kind: "wrote" | "removed"; path: string }
  | { kind: "needs"; files: string[] }
  | { kind: "refused"; problems: Problem[] }
  | { kind: "packed"; listing: string; warnings: string[] }
  | { kind: "inspected"; problem: string | null }
  | { kind: "print" | "say"; text: string };

/** Of a file that an export is made of. Some hosts add their own scripts to any page that they serve. */
export const servedName = (path: string): string => path.replace(/\.html$/, "$&.txt");

/** To the worker, which does the tasks in turn. */
export interface Job {
  module: WebAssembly.Module;
  /** Of the module's script. */
  glueUrl: string;
  /** Of the folder with what a packed page is made of. */
  pageUrl: string;
  files: [path: string, bytes: Bytes][];
  tasks: Task[];
}

/** From the worker. `task` is a place in `Job.tasks`. */
export type Report =
  | { task: number; answer: Answer; bytes: Bytes }
  | { task: number; stopped: string }
  | { downloaded: number }
  | { failed: string }
  | { done: true };
