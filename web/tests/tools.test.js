// The playground's runtime, driven as its page drives it. It needs no browser.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

// Node 20 has no WebSocket of its own.
import bundled from "playwright-core/lib/utilsBundle";

import { found, killAll, LOOPBACK, start } from "./machines.js";
import { checkout, folder, gamehost, unpacked, write } from "./support.js";

after(killAll);

const runtimeFile = (name) => fs.readFileSync(path.join(process.env.GAMEHOST_RUNTIMES, name));
const moduleOf = (name) => unpacked(path.join(process.env.GAMEHOST_RUNTIMES, `${name}.wasm.xz`));
const { default: create } = await import(pathToFileURL(write("runtime.mjs", runtimeFile("playground/runtime.js"))));
const compiled = await WebAssembly.compile(moduleOf("playground/runtime"));
const SIZE = [320, 240];

function filesIn(place) {
  const root = path.join(checkout, place);
  const names = fs.readdirSync(root, { recursive: true }).filter((name) => fs.statSync(path.join(root, name)).isFile());
  return Object.fromEntries(names.map((name) => [name, fs.readFileSync(path.join(root, name))]));
}

class Runtime {
  notices = [];
  listener = () => undefined;

  static async with(files) {
    const runtime = new Runtime();
    runtime.instance = await create({
      instantiateWasm: (imports, receive) => void WebAssembly.instantiate(compiled, imports).then(receive),
      onNotice(json, jsonLength, bytes, length) {
        const copy = (from, count) => Buffer.from(runtime.instance.HEAPU8.subarray(from, from + count));
        const notice = { ...JSON.parse(copy(json, jsonLength)), bytes: copy(bytes, length) };
        if (notice.kind === "pixels") runtime.pixels = notice.bytes;
        else runtime.notices.push(notice);
        runtime.listener(notice);
      },
    });
    return runtime.write(files);
  }

  /** Gives the notices that it caused. */
  request(request, bytes = "") {
    const [json, before] = [Buffer.from(JSON.stringify(request)), this.notices.length];
    const whole = Buffer.concat([json, Buffer.from(bytes)]);
    const address = this.instance._malloc(whole.length);
    this.instance.HEAPU8.set(whole, address);
    this.instance._gamehost_request(address, json.length, whole.length);
    this.instance._free(address);
    return this.notices.slice(before);
  }

  write(files) {
    for (const [path, bytes] of Object.entries(files)) this.request({ file: { path } }, bytes);
    return this;
  }

  last(kind) {
    return this.notices.findLast((notice) => notice.kind === kind);
  }

  start(main, entry = null) {
    this.request({ start: { main, name: "game", seed: "1", control: false, entry } });
    return this;
  }

  call(method, params) {
    this.request({ call: { line: JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }) } });
    return JSON.parse(this.last("response").line).result;
  }

  /** Runs frames, the first with `events`, until one has been drawn and `probe` finds something. */
  until(probe, events = []) {
    this.pixels = null;
    return found(() => {
      this.request({ frame: { size: SIZE, density: 1, events: events.splice(0), is_fullscreen: false } });
      return this.pixels && probe();
    });
  }

  /** Whether the game's black is all that the canvas has. */
  isBare() {
    return this.pixels.every((byte, place) => byte === (place % 4 === 3 ? 255 : 0));
  }

  pack(main, name) {
    const [answer] = this.request({ pack: { main, name } });
    if (answer.kind !== "needs") return answer;
    for (const path of answer.files) this.request({ runtime_file: { path } }, runtimeFile(`web/${path}`));
    return this.request({ pack: { main, name } })[0];
  }

  test(path, update = false) {
    return this.request({ test: { path, update } });
  }
}

const GAMES = {
  lua: ({ top = "", init = "", tick = "", draw = "" } = {}) =>
    `config = { width = 320, height = 240, background = 0, players = 2 } ${top}
     function init() ${init} return { n = 0 } end
     function tick(w) ${tick} return { n = w.n + 1 } end
     function draw(w) ${draw} end`,
  rhai: ({ top = "", init = "", tick = "", draw = "" } = {}) =>
    `const config = #{ width: 320, height: 240, background: 0, players: 2 }; ${top}
     fn init() { ${init} #{ n: 0 } }
     fn tick(w) { ${tick} #{ n: w.n + 1 } }
     fn draw(w) { ${draw} }`,
};
const FAILURE = { lua: 'error("planted");', rhai: 'throw "planted";' };

for (const [language, game] of Object.entries(GAMES)) {
  const main = `main.${language}`;

  test(`an error in ${language} is in the status alone, and goes once it is mended`, async () => {
    for (const [line, place] of ["top", "init", "tick", "draw"].entries()) {
      const runtime = (await Runtime.with({ [main]: game({ [place]: FAILURE[language] }) })).start(main);
      // First the game starts with it, and then an edit brings it back, except to an `init` that has run.
      for (let turn = 0; turn < (place === "init" ? 1 : 2); turn++) {
        const problem = await runtime.until(() => runtime.last("status")?.problem);
        assert.deepEqual([problem.path, problem.line, problem.message.includes("planted")], [main, line + 1, true]);
        await runtime.until(() => !runtime.isBare());
        runtime.write({ [main]: game() }).call("reload");
        const { tick } = runtime.last("status");
        await runtime.until(() => runtime.last("status").tick > tick);
        assert.deepEqual([runtime.last("status").problem, runtime.isBare()], [null, true], place);
        if (turn === 0) runtime.write({ [main]: game({ [place]: FAILURE[language] }) }).call("reload");
      }
      assert.deepEqual(runtime.notices.filter(({ kind, text }) => kind === "say" && !text.includes("`init` now")), []);
    }
  });

  test(`an edit to the ball's speed in ${language} shows at once, with no warning`, async () => {
    const ball = fs.readFileSync(path.join(checkout, `scripts/bouncing_ball.${language}`), "utf8");
    const runtime = (await Runtime.with({ [main]: ball })).start(main);
    const { x } = runtime.call("step", { ticks: 6 }).world;
    runtime.write({ [main]: ball.replace("220", "600") }).call("reload");
    assert.ok(Math.abs(runtime.call("step").world.x - x - 10) < 1e-9);
    assert.equal(runtime.last("say"), undefined);
  });

  test(`a page hosts a game in ${language} from memory, and an edit reaches its guest`, async () => {
    const relay = await start("relay", ...LOOPBACK).said("Listening");
    const files = { [main]: game(), "notes.txt": "private", "art/hero.png": filesIn("scripts/slingshot/art")["ground.png"] };
    const [runtime, sockets] = [await Runtime.with(files), new Map()];
    runtime.listener = ({ kind, socket, url, bytes }) => {
      if (kind === "transmit") sockets.get(socket).send(bytes);
      if (kind !== "connect") return;
      const connection = new bundled.ws(url);
      connection.on("open", () => runtime.request({ opened: { socket } }));
      connection.on("message", (message) => runtime.request({ received: { socket } }, message));
      connection.on("error", () => undefined);
      sockets.set(socket, connection);
    };
    runtime.start(main, { how: "host", link: "", name: null, watches: false, token: null, relay });
    const link = await runtime.until(() => runtime.last("room")?.room?.is_open && runtime.last("room").room.link);
    const guest = start("join", link, "--headless", "--control");
    const ask = async (method, params) => {
      let answer;
      guest.call(method, params).then((result) => (answer = [result]));
      return (await runtime.until(() => answer))[0];
    };
    await ask("resume");
    const path = (name) => name.replace(".", language === "lua" ? "." : "::");
    assert.equal((await ask("eval", { code: `${path("assets.image_size")}("art/hero.png").x > 0` })), true);
    assert.equal(await ask("eval", { code: `${path("assets.text")}("notes.txt")` }), undefined);

    await runtime.until(() => runtime.last("status")?.tick > 0);
    runtime.write({ [main]: game({ top: 'print("loaded");', tick: 'print("edited");' }) }).call("reload");
    assert.equal(runtime.last("print"), undefined, "the room cannot settle until the call has returned");
    await runtime.until(() => guest.stderr().includes("edited"));
    await runtime.until(() => runtime.last("marks")?.reloads.length === 1);
    for (const connection of sockets.values()) connection.terminate();
  });
}

test("a warning leaves the canvas with the code that it was about", async () => {
  const runtime = (await Runtime.with({ "main.lua": GAMES.lua() })).start("main.lua");
  await runtime.until(() => runtime.isBare());
  runtime.write({ "main.lua": GAMES.lua().replace("n = 0", "n = -5") }).call("reload");
  assert.match(runtime.last("say").text, /Press Restart/);
  await runtime.until(() => true);
  assert.ok(!runtime.isBare());
  runtime.call("reload");
  await runtime.until(() => true);
  assert.ok(runtime.isBare());
});

test("the page has the timeline and its pins, and a click on a paused picture still names its call", async () => {
  const runtime = (await Runtime.with({ "main.lua": GAMES.lua({ draw: "gfx.rect(0, 200, 320, 40, 0)" }) })).start("main.lua");
  runtime.call("pause");
  runtime.call("step", { ticks: 4 });
  runtime.call("reload");
  runtime.request({ pin: { code: "world.n" } });
  const marks = await runtime.until(() => runtime.last("marks")?.pins[0]?.value === "4" && runtime.last("marks"));
  assert.deepEqual([marks.reloads, marks.pins], [[4], [{ code: "world.n", value: "4", heights: [0, 0.25, 0.5, 0.75, 1] }]]);
  assert.ok(runtime.isBare());

  await runtime.until(() => !runtime.isBare(), ["mouse 100 230", "down mouse_left", "up mouse_left"]);
  assert.deepEqual([runtime.last("status").shown, runtime.last("status").tick], [{ path: "main.lua", line: 4 }, 4]);
  runtime.request({ pin: { code: "world.n" } });
  await runtime.until(() => runtime.last("marks").pins.length === 0);
});

test("pixel art fills the pane where a whole-number zoom would leave much of it empty", async () => {
  for (const [width, shown] of [[200, 320], [150, 300]]) {
    const game = GAMES.lua().replace("320, height = 240, background = 0", `${width}, height = 100, pixel_art = true`);
    const runtime = (await Runtime.with({ "main.lua": game })).start("main.lua");
    const row = await runtime.until(() => runtime.pixels.subarray(120 * 320 * 4, 121 * 320 * 4));
    assert.equal(row.filter((byte, place) => place % 4 === 0 && byte > 0).length, shown);
  }
});

test("a file that is removed is gone at the next reload", async () => {
  const runtime = (await Runtime.with({ "main.lua": GAMES.lua({ top: 'require("extra")' }), "extra.lua": "return {}" })).start("main.lua");
  runtime.request({ remove: { path: "extra.lua" } });
  runtime.call("reload");
  assert.match(runtime.last("status").problem.message, /extra/);
});

test("a game's tests pass from memory, with their replays and snapshots, in any folder", async () => {
  const files = Object.entries(filesIn("scripts/gems")).map(([name, bytes]) => [`deep/${name}`, bytes]);
  const results = (await Runtime.with(Object.fromEntries(files))).test("deep/main_test.lua");
  const names = [...gamehost("test", path.join(checkout, "scripts/gems")).matchAll(/^ok .*?\.lua: (.*)$/gm)].map(([, name]) => name);
  assert.ok(names.length > 2);
  assert.deepEqual(results.map(({ name, failure }) => [name, failure]), names.map((name) => [name, null]));
});

test("a snapshot is written on update, and its hints name the page's buttons", async () => {
  const source = 'test("looks", || { print("hi"); expect::frame(sim::load(".."), "first"); });\ntest("lost", || sim::load("../mian.lua"));';
  const runtime = await Runtime.with({ "main.lua": GAMES.lua(), "tests/a_test.rhai": source });
  const run = (update) => runtime.test("tests/a_test.rhai", update);
  const picture = "tests/snapshots/a_test/first";
  const [actual, looks, lost] = run(false);
  assert.deepEqual([actual.path, looks.output, looks.failure.path, looks.failure.line], [`${picture}.actual.png`, ["hi"], "tests/a_test.rhai", 1]);
  assert.match(looks.failure.hint, /press "Update snapshots"$/);
  assert.match(lost.failure.hint, /did you mean "main.lua"/);
  const [wrote, removed] = run(true);
  assert.deepEqual([wrote.path, wrote.bytes, removed.kind, removed.path], [`${picture}.png`, actual.bytes, "removed", actual.path]);
  assert.equal(run(false)[0].failure, null);
  runtime.write({ "main.lua": GAMES.lua({ draw: "gfx.rect(0, 0, 9, 9, colors.red)" }) });
  assert.deepEqual(run(false).slice(0, 2).map(({ path }) => path), [`${picture}.diff.png`, actual.path]);
  runtime.write({ "main.lua": GAMES.lua({ top: "while true do end" }) });
  assert.match(run(false)[0].failure.hint, /spread it over several steps/);
});

test("an export is the zip that `pack` makes", async () => {
  const strays = { "notes.txt": "private", ".git/config": "", "old/game.pack": "", "old/icon.png": "", "main copy.lua": "" };
  for (const [name, main] of [["platformer", "main.lua"], ["slingshot", "main.rhai"]]) {
    const files = { ...filesIn(`scripts/${name}`), ...strays };
    for (const [file, bytes] of Object.entries(files)) write(`${name}/${file}`, bytes);
    const printed = gamehost("pack", name, "--target", "web", "-o", `${name}.zip`);
    const { kind, bytes, listing } = (await Runtime.with(files)).pack(main, name);
    assert.equal(kind, "packed");
    assert.ok(bytes.equals(fs.readFileSync(path.join(folder, `${name}.zip`))), name);
    assert.ok(printed.startsWith(listing.replace("Earlier exports", "Made by `pack`")));
  }
});

test("an export is refused as `pack` refuses it", async () => {
  const runtime = await Runtime.with({});
  for (const [parts, line, reason] of [
    [{ top: "end" }, 1, /end/],
    [{ tick: 'save.write("best", 1)' }, 3, /has no `id`/],
    [{ draw: 'gfx.sprite("hero.png", 0, 0)' }, 4, /hero.png.*no such file/],
    [{ tick: "if w.n == 30 then error('planted') end" }, null, /fails in its first second:\nmain.lua:3: planted/],
  ]) {
    const { problems } = runtime.write({ "main.lua": GAMES.lua(parts) }).pack("main.lua", "game");
    assert.deepEqual(problems.map((problem) => [problem.path, problem.line]), [["main.lua", line]]);
    assert.match(problems[0].message, reason);
  }
  for (const [path, text] of [["lua.wasm.xz", "<html>Not found"], ["lua.js", "// gamehost build mark: 0.0.1 web;"]]) {
    runtime.write({ "main.lua": GAMES.lua() }).request({ runtime_file: { path } }, text);
    assert.match(runtime.pack("main.lua", "game").problems[0].message, /not a runtime of this release/);
    assert.equal(runtime.pack("main.lua", "game").kind, "packed");
  }
});

test("each kind of file passes inspection alone when whole, and is named when damaged", async () => {
  const files = { ...filesIn("examples"), ...filesIn("scripts"), ...filesIn("host/tests/fixtures") };
  const runtime = await Runtime.with({});
  const problem = (path, bytes) => runtime.write({ [path]: bytes }).request({ inspect: { path } })[0].problem;
  for (const [name, bytes] of Object.entries(files)) assert.equal(problem(name, bytes), null);
  for (const kind of ["png", "wav", "ttf", "aseprite", "tmx", "tsx", "ldtk", "json", "glsl"]) {
    const [, bytes] = Object.entries(files).find(([name]) => name.endsWith(`.${kind}`));
    assert.match(problem(`cut.${kind}`, bytes.subarray(0, kind === "wav" ? 30 : bytes.length / 2)), new RegExp(`^cut\\.${kind}:`));
  }
  for (const kind of ["jpg", "ogg", "mp3", "flac", "xm", "mod", "fnt", "csv"]) {
    assert.match(problem(`other.${kind}`, "PK\x03\x04\0"), new RegExp(`^other\\.${kind}:`));
  }
  assert.equal(problem("other.blend", "PK\x03\x04\0"), null);
});

test("a packed game's runtime has none of this", () => {
  for (const program of ["lua", "rhai", "lua_medium", "rhai_medium", "lua_full", "rhai_full"]) {
    const module = moduleOf(`web/${program}`);
    for (const text of ["Press Restart", "Update snapshots", "Left out, unless", "THIRD-PARTY"]) assert.ok(!module.includes(text), text);
  }
});
