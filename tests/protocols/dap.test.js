// `gamehost dap`, as an editor drives it. GAMEHOST names the program, and the tests of the window need a display.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { describe, test } from "node:test";
import { setTimeout as pass } from "node:timers/promises";

import { Editor, until } from "./editor.js";

const LANGUAGES = {
  lua: {
    endless: "(function() while true do end end)()",
    failing: "hp = hp + world.missing.field",
    spinning: "while true do hp = hp + 1 end",
    firstEnemy: "[1]",
    module: ["rules.lua", "return {\n  less = function(hp)\n    return hp - 1 -- @less\n  end,\n}\n"],
    importing: ["local calls", 'local rules = require("rules")\nlocal calls'],
    calling: "hp = rules.less(hp)",
    constant: "local share = 2 -- @constant\n hp = hp / share -- @use\n",
    closure: 'local share, unit = 0.5, "hp"\n hp = (function(x)\n return #unit * x * share -- @inside\n end)(hp)',
    loop: "for i = 1, 3 do\n hp = hp + i -- @body\n end",
  },
  rhai: {
    endless: "loop {}",
    failing: "hp = hp + world.missing.field",
    spinning: "loop { hp += 1; }",
    firstEnemy: "[0]",
    module: ["rules.rhai", "fn less(hp) {\n    hp - 1 // @less\n}\n"],
    importing: ["fn init", 'import "rules" as rules;\nfn init'],
    calling: "hp = rules::less(hp)",
    constant: "let share = 2; // @constant\n hp = hp / share; // @use\n",
    closure: 'let share = 0.5; let unit = "hp";\n let part = |x| {\n unit.len() * x * share // @inside\n };\n hp = part.call(hp)',
    loop: "for i in 1..=3 {\n hp += i; // @body\n }",
  },
};
const HALVING = "hp = hp / 2";

const values = (variables) => Object.fromEntries(Object.values(variables).map(({ name, value }) => [name, value]));

for (const [language, code] of Object.entries(LANGUAGES)) {
  const it = (name, body) => test(`${language}: ${name}`, { timeout: 60_000 }, async (t) => body(await Editor.open(t, language)));

  describe(language, () => {
    it("a game with no breakpoint prints, and ends", async (editor) => {
      await editor.begin({ input: editor.write("keys.txt", "3 press space\n") });
      await editor.exits(0);
      assert.deepEqual(editor.output.stdout, ["jump at 3"]);
      const exit = once(editor._adapterProcess, "exit");
      await editor.disconnectRequest();
      assert.deepEqual(await exit, [0, null]);
    });

    it("it stops on entry, and in init and draw", async (editor) => {
      await editor.breakAt("init", "draw");
      await editor.begin({ stopOnEntry: true });
      await editor.stopsAt("first", 0, "entry");
      await editor.move("continue", "init", 0, "breakpoint");
      await editor.move("continue", "draw", 0, "breakpoint");
      await editor.move("continue", "draw", 1, "breakpoint");
      assert.equal(await editor.value("world.n"), "1");
    });

    it("the top level stops at no line beyond the file's last", async (editor) => {
      await editor.begin({ stopOnEntry: true });
      for (let frame; frame?.name !== "init"; await editor.ask("stepIn")) {
        await editor.take("stopped");
        [frame] = (await editor.ask("stackTrace")).stackFrames;
        assert.ok(frame.line <= editor.line("draw") + 1, `line ${frame.line}`);
      }
    });

    it("a breakpoint stops each time, until it is taken away", async (editor) => {
      const [{ id }] = await editor.breakAt("halve");
      await editor.begin();
      assert.deepEqual((await editor.stopsAt("halve", 10, "breakpoint")).hitBreakpointIds, [id]);
      await editor.move("continue", "halve", 20, "breakpoint");
      assert.equal(await editor.value("hp"), "40");
      await editor.breakAt();
      await editor.ask("continue");
      await editor.exits(0);
    });

    it("a breakpoint moves to the next code, or says that there is none", async (editor) => {
      await editor.runTo("count", 1);
      const set = async (path, line) =>
        (await editor.ask("setBreakpoints", { source: { path }, breakpoints: [{ line }] })).breakpoints[0];
      assert.equal((await set(editor.main, 1)).line, editor.line("first"));
      assert.match((await set(editor.main, editor.line("draw") + 2)).message, /no code/);
      assert.equal((await set(editor.write(`other.${language}`, ""), 1)).verified, false);
    });

    it("a condition picks the visit", async (editor) => {
      await editor.breakAt({ at: "after", condition: "gain == 14" });
      await editor.begin();
      await editor.stopsAt("after", 7, "breakpoint");
      await editor.ask("continue");
      await editor.exits(0);
    });

    it("a condition that fails stops, and says why", async (editor) => {
      await editor.breakAt({ at: "after", condition: "gian + 1 == 14" });
      await editor.begin();
      await editor.stopsAt("after", 1, "breakpoint");
      await editor.hears("console", /the breakpoint at main.*gain/s);
    });

    it("a log message prints, and does not stop", async (editor) => {
      await editor.breakAt({ at: "halve", logMessage: "{n}: hp is {hp}", condition: "n < 40" });
      await editor.begin();
      await editor.exits(0);
      assert.deepEqual(editor.output.console, ["10: hp is 80", "20: hp is 40", "30: hp is 20"]);
    });

    it("a log message that is added now prints the past", async (editor) => {
      await editor.runTo("count", 25);
      await editor.breakAt({ at: "halve", logMessage: "hp is {hp}" });
      await editor.hears("console", /tick 20/);
      await editor.ask("continue");
      await editor.exits(0);
      assert.deepEqual(editor.output.console, ["tick 10: hp is 80", "tick 20: hp is 40", "hp is 20", "hp is 10"]);
    });

    it("it steps in, over and out, and on into the next handler", async (editor) => {
      await editor.runTo("count", 3);
      await editor.move("next", "call", 3);
      await editor.move("stepIn", "twice", 3);
      await editor.move("next", "result", 3);
      await editor.move("stepOut", "after", 3);
      await editor.move("next", "if", 3);
      await editor.move("stepOut", "draw", 3);
      await editor.move("stepOut", "count", 4);
      await editor.move("next", "call", 4);
      await editor.move("next", "after", 4);
    });

    it("each turn of a loop is a visit", async (editor) => {
      editor.edit(HALVING, code.loop);
      await editor.breakAt("body");
      await editor.begin();
      await editor.stopsAt("body", 10, "breakpoint");
      for (const [command, i] of [["continue", "2"], ["continue", "3"], ["reverseContinue", "2"]]) {
        await editor.move(command, "body", 10, "breakpoint");
        assert.equal(await editor.value("i"), i);
      }
    });

    it("a local that only ever holds a constant has a stop and a value", async (editor) => {
      editor.edit(HALVING, code.constant);
      await editor.runTo("constant", 10);
      await editor.move("next", "use", 10);
      assert.equal(await editor.value("share"), "2");
    });

    it("so has one that a closure uses from the function around it", async (editor) => {
      editor.edit(HALVING, code.closure);
      await editor.runTo("inside", 10);
      assert.deepEqual([await editor.value("share * 4"), await editor.value("unit")], ["2", '"hp"']);
    });

    it("it steps into another file, and stops at a breakpoint there", async (editor) => {
      const path = editor.write(...code.module);
      editor.edit(...code.importing);
      editor.edit(HALVING, code.calling);
      await editor.runTo("halve", 10);
      await editor.move("stepIn", "less", 10, "step", path);
      await editor.ask("setBreakpoints", { source: { path }, breakpoints: [{ line: editor.line("less", path) }] });
      await editor.move("continue", "less", 20, "breakpoint", path);
      assert.equal(await editor.value("hp"), "79");
    });

    it("a print appears once, when its line has been passed", async (editor) => {
      await editor.runTo("print", 3, { input: editor.write("keys.txt", "3 press space\n") });
      assert.equal(await editor.value("n"), "3");
      assert.deepEqual(editor.output.stdout, []);
      await editor.move("next", "return", 3);
      assert.deepEqual(editor.output.stdout, ["jump at 3"]);
      await editor.move("stepBack", "print", 3);
      await editor.ask("continue");
      await editor.exits(0);
      assert.deepEqual(editor.output.stdout, ["jump at 3"]);
    });

    it("it shows the stack, each call's variables, and the world", async (editor) => {
      await editor.runTo("call", 4);
      await editor.move("stepIn", "twice", 4);
      const { frames } = await editor.move("next", "result", 4);
      const expected = [["doubled", editor.line("result")], ["tick", editor.line("call")]];
      assert.deepEqual(frames.map(({ name, line }) => [name, line]), expected);
      assert.deepEqual(values(await editor.variables(await editor.scope("Locals"))), { x: "4", twice: "8" });
      const caller = await editor.variables(await editor.scope("Locals", frames[1].id));
      assert.deepEqual(Object.keys(caller), ["world", "dt", "n"]);
      assert.equal(await editor.value("n * 10", frames[1].id), "40");
      if (language === "lua") {
        const { calls } = await editor.variables(await editor.scope("Upvalues"));
        assert.deepEqual(values(await editor.variables(calls)), { bonus: "100" });
      }
      const world = await editor.variables(await editor.scope("World at tick 3"));
      assert.deepEqual([world.score.value, world.enemies.indexedVariables], ["12", 2]);
      const enemies = await editor.variables(world.enemies, { filter: "indexed", start: 0, count: 1 });
      assert.deepEqual(Object.keys(enemies), [code.firstEnemy]);
      const { hp } = await editor.variables(enemies[code.firstEnemy]);
      assert.deepEqual([hp.value, hp.evaluateName], ["3", `world.enemies${code.firstEnemy}.hp`]);
    });

    it("it evaluates, and answers questions about the past", async (editor) => {
      await editor.runTo("after", 12);
      assert.equal(await editor.value("gain + world.hero.hp"), "64");
      assert.equal(await editor.value("doubled(21)"), "42");
      assert.equal(await editor.value("world.enemies[id=9].hp"), "4");
      const hero = await editor.ask("evaluate", { expression: "world.hero", context: "repl" });
      assert.deepEqual(values(await editor.variables(hero)), { hp: "40" });
      assert.match(await editor.value("why world.hero.hp"), new RegExp(`main.${language}:${editor.line("halve")}`));
    });

    it("a bad or endless expression fails alone", async (editor) => {
      await editor.runTo("after", 2);
      await assert.rejects(editor.value("gian + 1"), /gain/);
      await assert.rejects(editor.value("wrold.n"), /`world`/);
      await assert.rejects(editor.value("1 +"), /expected|expecting|incomplete/i);
      await assert.rejects(editor.value(code.endless), /over the limit of 2000 ms/);
      assert.equal(await editor.value("gain"), "4");
      await editor.ask("continue");
      await editor.exits(0);
    });

    it("it stops on an error, with its variables, and can go back from it", async (editor) => {
      editor.edit(HALVING, code.failing);
      await editor.begin();
      assert.match((await editor.stopsAt("halve", 10, "exception")).text, /missing|field/);
      assert.match((await editor.ask("exceptionInfo")).description, new RegExp(`main.${language}:${editor.line("halve")}`));
      assert.equal(await editor.value("gain"), "20");
      await editor.move("stepBack", "if", 10);
      await editor.move("next", "halve", 10);
      await editor.move("continue", "halve", 10, "exception");
      await editor.ask("continue");
      await editor.exits(1);
    });

    it("it can go back a tick from an error, and meet it again", async (editor) => {
      editor.edit(HALVING, code.failing);
      await editor.begin();
      await editor.stopsAt("halve", 10, "exception");
      await editor.breakAt({ at: "after", condition: "n == 5" });
      await editor.move("reverseContinue", "after", 5, "breakpoint");
      await editor.move("continue", "halve", 10, "exception");
    });

    it("an error only ends the game if the editor wants no stop", async (editor) => {
      editor.edit(HALVING, code.failing);
      await editor.ask("setExceptionBreakpoints", { filters: [] });
      await editor.begin();
      await editor.exits(1);
      await editor.hears("stderr", new RegExp(`main.${language}:${editor.line("halve")}`));
    });

    it("an endless loop stops as an error", async (editor) => {
      editor.edit(HALVING, code.spinning);
      await editor.begin();
      assert.match((await editor.stopsAt("halve", 10, "exception")).text, /over the limit of 2000 ms/);
    });

    it("a syntax error stops it, and an edit starts the game", async (editor) => {
      editor.edit(HALVING, "hp = = 2");
      await editor.begin();
      const { reason, text } = await editor.take("stopped");
      assert.equal(reason, "exception");
      assert.match(text, new RegExp(`main.${language}:${editor.line("halve")}`));
      editor.edit("hp = = 2", HALVING);
      await editor.stopsAt("first", 0, "step");
      await editor.ask("continue");
      await editor.exits(0);
    });

    it("it steps back over calls, and into the tick before", async (editor) => {
      await editor.runTo("after", 5);
      await editor.move("stepBack", "call", 5);
      await editor.move("stepBack", "count", 5);
      await editor.ask("stepBack");
      assert.match((await editor.take("stopped")).description, /tick 4$/);
      assert.equal((await editor.ask("stackTrace")).stackFrames[0].name, "draw");
      await editor.move("stepOut", "count", 5);
      assert.equal(await editor.value("world.score"), "20");
    });

    it("it runs back to each breakpoint, and then to the start", async (editor) => {
      await editor.runTo("count", 325, { ticks: 400 });
      await editor.breakAt({ at: "halve", condition: "n % 290 == 10" });
      await editor.move("reverseContinue", "halve", 300, "breakpoint");
      await editor.move("reverseContinue", "halve", 10, "breakpoint");
      assert.equal(await editor.value("hp"), "80");
      await editor.move("reverseContinue", "first", 0, "entry");
      await editor.move("continue", "halve", 10, "breakpoint");
      await editor.breakAt();
      await editor.ask("continue");
      await editor.exits(0);
    });

    it("a data breakpoint stops at the line that made the value, both ways", async (editor) => {
      await editor.runTo("count", 15);
      const { hero } = await editor.variables(await editor.scope("World at tick 14"));
      const { id, verified } = await editor.watch("hp", hero.variablesReference);
      assert.ok(verified);
      const stop = await editor.move("continue", "halve", 20, "data breakpoint");
      assert.deepEqual([stop.text, stop.hitBreakpointIds], ["world.hero.hp goes from 40 to 20", [id]]);
      await editor.move("continue", "halve", 30, "data breakpoint");
      await editor.move("reverseContinue", "halve", 20, "data breakpoint");
      await editor.move("reverseContinue", "halve", 10, "data breakpoint");
      assert.equal((await editor.ask("dataBreakpointInfo", { name: "gain" })).dataId, null);
      assert.match((await editor.ask("dataBreakpointInfo", { name: "world.scoer" })).description, /not there.*score/s);
    });

    it("an edit while stopped runs that step again", async (editor) => {
      await editor.runTo("after", 6);
      editor.edit("x * 2", "x * 1000");
      await editor.stopsAt("after", 6, "step");
      assert.deepEqual([await editor.value("gain"), await editor.value("world.score")], ["6000", "30"]);
      await editor.breakAt("count");
      await editor.move("continue", "count", 7, "breakpoint");
      assert.equal(await editor.value("world.score"), "6030");
    });

    it("an edit that does not load leaves the stop as it was", async (editor) => {
      await editor.runTo("after", 6);
      editor.edit("x * 2", "x * * 2");
      await editor.hears("stderr", new RegExp(`main.${language}:${editor.line("twice")}`));
      assert.equal(await editor.value("gain"), "12");
      await editor.move("next", "if", 6);
      editor.edit("x * * 2", "x * 3");
      await editor.stopsAt("if", 6, "step");
      assert.equal(await editor.value("gain"), "18");
    });

    it("an edit mends an error, and the game goes on", async (editor) => {
      editor.edit(HALVING, code.failing);
      await editor.begin();
      await editor.stopsAt("halve", 10, "exception");
      editor.edit(code.failing, "hp = hp - 1");
      await editor.stopsAt("halve", 10, "step");
      await editor.breakAt("halve");
      await editor.move("continue", "halve", 20, "breakpoint");
      assert.equal(await editor.value("hp"), "79");
    });

    it("an edit while it plays reloads, and breakpoints follow the new code", async (editor) => {
      await editor.breakAt({ at: "after", condition: "gain < 0" });
      await editor.begin({ ticks: undefined, input: editor.write("keys.txt", "3 press space\n") });
      await editor.hears("stdout", /jump at 3/);
      editor.edit("x * 2", "x * -1");
      assert.equal((await editor.take("stopped")).reason, "breakpoint");
      assert.equal(await editor.value("gain + n"), "0");
    });

    it("a window outlives an error, and plays on once that is mended", async (editor) => {
      editor.edit(HALVING, code.failing);
      await editor.begin({ headless: false });
      await editor.stopsAt("halve", 10, "exception");
      await editor.ask("continue");
      await editor.breakAt({ at: "after", condition: "n == 12" });
      editor.edit(code.failing, "hp = hp - 1");
      await editor.stopsAt("after", 12, "breakpoint");
      assert.equal(await editor.value("world.hero.hp"), "79");
    });

    it("a replay is debugged with its input, both ways, and plays to its end", async (editor) => {
      editor.write("keys.txt", "7 press space\n");
      editor.gamehost("run", ".", "--headless", "--ticks", "30", "--input", "keys.txt", "--record", "bug.replay");
      await editor.runTo("print", 7, { program: join(editor.folder, "bug.replay"), ticks: undefined });
      await editor.breakAt({ at: "after", condition: "n == 2" });
      await editor.move("reverseContinue", "after", 2, "breakpoint");
      await editor.breakAt("print");
      await editor.move("continue", "print", 7, "breakpoint");
      await editor.ask("continue");
      await editor.exits(0);
    });

    for (const headless of [true, false]) {
      const where = headless ? "with no window" : "in a window";

      it(`the replay of a crash stops on its error, and can be mended, ${where}`, async (editor) => {
        editor.edit(HALVING, code.failing);
        assert.throws(() => editor.gamehost("run", ".", "--headless", "--ticks", "30", "--record", "bug.replay"));
        await editor.begin({ program: join(editor.folder, "bug.replay"), ticks: undefined, headless });
        await editor.stopsAt("halve", 10, "exception");
        editor.edit(code.failing, "hp = hp - 1");
        await editor.stopsAt("halve", 10, "step");
        await editor.move("next", "pressed", 10);
        assert.equal(await editor.value("hp"), "79");
      });

      it(`it stops in the last step, and can go back from there, ${where}`, async (editor) => {
        await editor.runTo("after", 5, { ticks: 5, headless });
        await editor.breakAt({ at: "after", condition: "n == 2" });
        await editor.move("reverseContinue", "after", 2, "breakpoint");
        await editor.ask("continue");
        await editor.exits(0);
      });
    }

    it("pause stops a game that is playing, and terminate ends it", async (editor) => {
      await editor.begin({ ticks: undefined, input: editor.write("keys.txt", "3 press space\n") });
      await editor.hears("stdout", /jump at 3/);
      await editor.ask("pause");
      assert.equal((await editor.take("stopped")).reason, "pause");
      assert.ok(Number(await editor.value("world.n")) >= 3);
      await editor.ask("terminate");
      await editor.exits(0);
    });

    it("the budget waits while it is stopped", async (editor) => {
      await editor.runTo("call", 2);
      await editor.move("stepIn", "twice", 2);
      // Time itself is what is tested: this is longer than a handler may run.
      await pass(2500);
      await editor.move("stepOut", "after", 2);
      await editor.ask("continue");
      await editor.exits(0);
    });

    it("the window answers while it is stopped", async (editor) => {
      const xdotool = (...words) => execFileSync("xdotool", words, { encoding: "utf8" }).trim();
      await editor.runTo("after", 5, { headless: false, ticks: undefined });
      const window = xdotool("search", "--sync", "--onlyvisible", "--pid", String(editor._adapterProcess.pid));
      xdotool("windowfocus", "--sync", window);
      xdotool("key", "F6");
      await editor.take("continued");
      await until(() => "the game to play", async () => Number(await editor.value("world.n")) > 6);
      await editor.breakAt("after");
      assert.equal((await editor.take("stopped")).reason, "breakpoint");
    });
  });
}

test("a malformed message gets an error, and the next one works", async (t) => {
  const editor = await Editor.open(t, "lua");
  const framed = (body) => `Content-Length: ${body.length}\r\n\r\n${body}`;
  const cases = [[framed("{oops"), /not JSON/], [framed("[1]"), /not a request/], ["Length: 2\r\n\r\n", /Content-Length/]];
  for (const [bytes, why] of cases) {
    const refusal = new Promise((resolve) => editor.pendingRequests.set(0, resolve));
    editor.outputStream.write(bytes);
    const { success, message } = await refusal;
    assert.equal(success, false);
    assert.match(message, why);
  }
  await assert.rejects(editor.ask("stepBak"), /stepBack/);
  await assert.rejects(editor.ask("next"), /launch/);
  await assert.rejects(editor.ask("setBreakpoints", { source: 3 }), /source/);
  await assert.rejects(editor.ask("launch"), /program/);
  await assert.rejects(editor.ask("launch", { program: "nowhere.lua", headless: true }), /nowhere.lua/);
  await editor.runTo("after", 2);
  await assert.rejects(editor.ask("variables", { variablesReference: 999 }), /earlier stop/);
  assert.equal(await editor.value("gain"), "4");
});

test("it takes what VS Code sends", async (t) => {
  const editor = await Editor.open(t, "lua");
  assert.ok(editor.capabilities.supportsStepBack && editor.capabilities.supportsDataBreakpoints);
  const extras = { type: "gamehost", request: "launch", __sessionId: "a", __configurationTarget: 6, env: null };
  await editor.launchRequest({ program: editor.main, headless: true, ticks: 40, ...extras });
  const [breakpoint] = await editor.breakAt("halve");
  assert.ok(breakpoint.verified);
  await editor.ask("setExceptionBreakpoints", { filters: ["errors"], filterOptions: [] });
  await editor.ask("setDataBreakpoints", { breakpoints: [] });
  await editor.configurationDoneRequest();
  await editor.stopsAt("halve", 10, "breakpoint");
  assert.deepEqual((await editor.threadsRequest()).body.threads.map(({ id }) => id), [1]);
});

test("an expression that writes to a table changes no world", async (t) => {
  const editor = await Editor.open(t, "lua");
  await editor.runTo("twice", 2);
  assert.equal(await editor.value("rawset(calls, 'bonus', 0).bonus"), "0");
  await editor.breakAt({ at: "count", condition: "world.n == 4" });
  await editor.move("continue", "count", 5, "breakpoint");
  assert.equal(await editor.value("world.score"), "20");
});

test("with noDebug, no breakpoint stops it", async (t) => {
  const editor = await Editor.open(t, "lua");
  await editor.breakAt("halve");
  await editor.begin({ noDebug: true, stopOnEntry: true });
  await editor.exits(0);
});

test("rhai: a loop whose variable is captured stops at its head once, as any other does", { timeout: 60_000 }, async (t) => {
  const editor = await Editor.open(t, "rhai");
  editor.edit(HALVING, "for i in 1..=2 { // @head\n hp += call(|| i);\n }");
  await editor.breakAt("head");
  await editor.begin();
  await editor.stopsAt("head", 10, "breakpoint");
  await editor.move("continue", "head", 20, "breakpoint");
});
