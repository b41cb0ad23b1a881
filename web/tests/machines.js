// Programs that are left running in a room.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import path from "node:path";
import readline from "node:readline";
import { setTimeout as pause } from "node:timers/promises";

import { folder } from "./support.js";

const children = [];

export function killAll() {
  for (const child of children) child.kill("SIGKILL");
}

/** It needs no frames of a page. */
export async function found(probe) {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await pause(20)) {
    const value = await probe();
    if (value) return value;
  }
  throw new Error(`gave up waiting for ${probe}`);
}

/** This machine's gamehost, left running. */
export const start = (...args) => startProgram(process.env.GAMEHOST, ...args);

export function startProgram(program, ...args) {
  const child = spawn(program, args, { cwd: folder, env: { ...process.env, XDG_DATA_HOME: path.join(folder, "data") } });
  children.push(child);
  let said = "";
  child.stderr.on("data", (text) => (said += text));
  const answers = readline.createInterface(child.stdout)[Symbol.asyncIterator]();
  return {
    child,
    stderr: () => said,
    said: (label) => found(() => said.match(`${label}: (.*)\n`)?.[1]),
    async call(method, params = {}) {
      child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method, params })}\n`);
      for (;;) {
        const { id, result } = JSON.parse((await answers.next()).value);
        if (id === 1) return result;
      }
    },
    async world() {
      return (await this.call("state")).world;
    },
  };
}

export const LOOPBACK = ["--bind", "127.0.0.1", "--port", "0"];

/** Waits until a host that has paused and its guest are at one tick. */
export async function assertOneWorld(hostState, guestState) {
  const [ours, theirs] = await found(async () => {
    const states = [await hostState(), await guestState()];
    return states[0].tick === states[1].tick && states;
  });
  assert.deepEqual(theirs.world, ours.world);
  return ours.world;
}
