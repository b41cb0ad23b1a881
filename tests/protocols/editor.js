// An editor, on the client that VS Code's own adapters are tested with.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

import { DebugClient } from "@vscode/debugadapter-testsupport";

const GAMEHOST = resolve(process.env.GAMEHOST);
const PATIENCE_MS = 30_000;

export async function until(what, condition) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; ) {
    const found = await condition();
    if (found) return found;
    await new Promise((wake) => setTimeout(wake, 5));
  }
  assert.fail(`gave up waiting for ${what()}`);
}

export class Editor extends DebugClient {
  /** Those that no test has taken yet. */
  events = [];
  /** Each line, by category. */
  output = { stdout: [], stderr: [], console: [] };

  /** With a copy of the game in a folder of its own, which goes when `test` ends. */
  static async open(test, language) {
    const folder = realpathSync(mkdtempSync(join(tmpdir(), "gamehost-dap-")));
    const env = { ...process.env, XDG_DATA_HOME: join(folder, ".data"), SDL_AUDIODRIVER: "dummy" };
    const editor = new Editor(GAMEHOST, "dap", "gamehost", { cwd: folder, env }, true);
    Object.assign(editor, { folder, env, main: join(folder, `main.${language}`) });
    copyFileSync(new URL(`games/main.${language}`, import.meta.url), editor.main);
    for (const name of ["initialized", "stopped", "continued", "breakpoint", "exited", "terminated"]) {
      editor.on(name, (event) => editor.events.push(event));
    }
    editor.on("output", ({ body }) => editor.output[body.category].push(body.output.trimEnd()));
    await editor.start();
    test.after(() => {
      editor._adapterProcess.kill("SIGKILL");
      rmSync(folder, { recursive: true, maxRetries: 5 });
    });
    editor.capabilities = (await editor.initializeRequest()).body;
    await editor.take("initialized");
    return editor;
  }

  gamehost(...words) {
    return execFileSync(GAMEHOST, words, { cwd: this.folder, env: this.env, encoding: "utf8", stdio: "pipe" });
  }

  write(name, text) {
    writeFileSync(join(this.folder, name), text);
    return join(this.folder, name);
  }

  edit(from, to) {
    const text = readFileSync(this.main, "utf8");
    assert.ok(text.includes(from), from);
    writeFileSync(this.main, text.replace(from, to));
  }

  line(mark, path = this.main) {
    const index = readFileSync(path, "utf8").split("\n").findIndex((line) => line.endsWith(`@${mark}`));
    assert.ok(index >= 0, mark);
    return index + 1;
  }

  async ask(command, args = {}) {
    return (await this.send(command, { threadId: 1, ...args })).body;
  }

  /** The body of the oldest such event. */
  async take(name) {
    const what = () => `${name}, with ${JSON.stringify([this.events, this.output])}`;
    const event = await until(what, () => this.events.find(({ event }) => event === name));
    this.events.splice(this.events.indexOf(event), 1);
    return event.body;
  }

  async hears(category, pattern) {
    const what = () => `${pattern} in ${JSON.stringify(this.output)}`;
    await until(what, () => this.output[category].some((line) => pattern.test(line)));
  }

  /** Each is a mark, or a breakpoint with one as its `at`. */
  async breakAt(...wanted) {
    const full = wanted.map((it) => (typeof it === "string" ? { at: it } : it));
    const breakpoints = full.map(({ at, ...rest }) => ({ line: this.line(at), ...rest }));
    return (await this.ask("setBreakpoints", { source: { path: this.main }, breakpoints })).breakpoints;
  }

  async begin(settings = {}) {
    await this.launchRequest({ program: this.folder, headless: true, ticks: 40, ...settings });
    await this.configurationDoneRequest();
  }

  /** Runs to that line in that tick, and leaves no breakpoint. */
  async runTo(mark, tick, settings) {
    await this.breakAt({ at: mark, condition: `world.n == ${tick - 1}` });
    await this.begin(settings);
    await this.stopsAt(mark, tick, "breakpoint");
    await this.breakAt();
  }

  async stopsAt(mark, tick, reason, path = this.main) {
    const stop = await this.take("stopped");
    const { stackFrames } = await this.ask("stackTrace");
    assert.deepEqual(
      [stop.description, stop.reason, stackFrames[0]?.source.path, stackFrames[0]?.line],
      [`Paused on ${reason} in tick ${tick}`, reason, path, this.line(mark, path)],
    );
    return { ...stop, frames: stackFrames };
  }

  async move(command, mark, tick, reason = "step", path = this.main) {
    await this.ask(command);
    return this.stopsAt(mark, tick, reason, path);
  }

  async value(expression, frameId = 1) {
    return (await this.ask("evaluate", { expression, frameId, context: "hover" })).result;
  }

  /** By name. */
  async variables({ variablesReference }, page = {}) {
    const { variables } = await this.ask("variables", { variablesReference, ...page });
    return Object.fromEntries(variables.map((variable) => [variable.name, variable]));
  }

  async scope(name, frameId = 1) {
    const { scopes } = await this.ask("scopes", { frameId });
    const scope = scopes.find((scope) => scope.name === name);
    assert.ok(scope, JSON.stringify(scopes));
    return scope;
  }

  async watch(name, variablesReference) {
    const { dataId } = await this.ask("dataBreakpointInfo", { name, variablesReference });
    return (await this.ask("setDataBreakpoints", { breakpoints: [{ dataId }] })).breakpoints[0];
  }

  async exits(code) {
    assert.equal((await this.take("exited")).exitCode, code, JSON.stringify(this.output));
    await this.take("terminated");
  }
}
