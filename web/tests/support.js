// What the tests of other systems share. `tools/test-platforms` sets the variables.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

import { PNG } from "pngjs";

export const checkout = path.resolve(import.meta.dirname, "../..");
export const folder = fs.mkdtempSync(path.join(os.tmpdir(), "gamehost-"));
process.on("exit", () => fs.rmSync(folder, { recursive: true, force: true }));

/** Runs this machine's gamehost in the temporary folder. */
export function gamehost(...args) {
  const env = { ...process.env, XDG_DATA_HOME: path.join(folder, "data") };
  return execFileSync(process.env.GAMEHOST, args, { cwd: folder, env, encoding: "utf8", stdio: "pipe", timeout: 120_000 });
}

/** A runtime's WebAssembly. */
export const unpacked = (file) => execFileSync("xz", ["--decompress", "--stdout", file], { maxBuffer: Infinity });

export function write(name, contents) {
  const file = path.join(folder, name);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, contents);
  return file;
}

/** Keeps a picture for a person to look at, if SCREENSHOTS names a folder. */
export function show(name, png) {
  const file = `${[name, process.env.GAMEHOST_BROWSER].filter(Boolean).join("-")}.png`;
  if (process.env.SCREENSHOTS) fs.writeFileSync(path.join(process.env.SCREENSHOTS, file), png);
  return png;
}

/** How many pixels differ by more than `tolerance` in some channel. */
export function differing(png, other, tolerance = 0) {
  const [a, b] = [png, other].map((bytes) => PNG.sync.read(Buffer.from(bytes)));
  assert.deepEqual([a.width, a.height], [b.width, b.height]);
  let count = 0;
  for (let at = 0; at < a.data.length; at += 4) {
    count += [0, 1, 2].some((part) => Math.abs(a.data[at + part] - b.data[at + part]) > tolerance);
  }
  return count;
}

function gamesIn(place) {
  const names = fs.readdirSync(path.join(checkout, place)).filter((name) => /(?<!_test)\.(lua|rhai)$/.test(name));
  return names.map((name) => `${place}/${name}`);
}

/** An example of each feature of drawing. */
export const DRAWINGS = ["curves.lua", "depth.rhai", "layers.lua", "low_res.lua", "particles.rhai", "pixels.lua", "rich_text.rhai", "shaders.lua", "sprite_effects.lua"];

/** The vandals are left out, as they exist to fail. */
export const GAMES = ["scripts/arena/main.lua", "scripts/comets/main.lua", "scripts/gems/main.lua", "scripts/platformer/main.lua", "scripts/survivors/main.lua", "scripts/slingshot/main.rhai", "examples/car.lua", "examples/menus.rhai", "examples/noise.lua", "examples/lights.rhai", "examples/ldtk.lua", "examples/cutscene.rhai", ...DRAWINGS.map((name) => `examples/${name}`), ...["scripts", "tests/scenarios/games", "web/tests/games"].flatMap(gamesIn)]
  .filter((game) => !game.includes("vandal"));

/** Plays `game` here with busy hands. Gives the replay's name, its last world and its last picture. */
export function record(game) {
  const keys = ["enter", "right", "space", "up", "left", "right", "down"];
  const lines = Array.from({ length: 40 }, (_, turn) => {
    const [tick, key] = [turn * 15 + 1, keys[turn % keys.length]];
    return `${tick} down ${key}\n${tick} mouse ${(turn * 37) % 300}.5 ${(turn * 53) % 170}\n${tick + 11} up ${key}\n`;
  });
  const name = game.replace(/\W/g, "-");
  const flags = ["--input", write("keys.txt", lines.join("")), "--record", `${name}.replay`, "--screenshot", `${name}.png`];
  const printed = gamehost("run", path.join(checkout, game), "--headless", "--ticks", "600", "--seed", "7", "--print-world", ...flags);
  return { name, replay: `${name}.replay`, world: JSON.parse(printed), picture: fs.readFileSync(path.join(folder, `${name}.png`)) };
}

/** A game whose world is its input. */
export const WITNESS = `config = { id = "witness", width = 320, height = 240, background = 0x0000ff, title = "</title><script>window.owned = 1</script> {{bytes}}" }
function init() return { keys = {}, text = "" } end
function on_key(w, key) return with(w, { keys = list.appended(w.keys, key) }) end
function on_text(w, text) return with(w, { text = w.text .. text }) end
function on_message(w, message) app.send({ twice = message.n * 2 }) return w end
function on_quit(w) save.write("text", w.text) end
function tick(w)
  return with(w, { held = input.down("any"), mouse = input.mouse(), clicked = input.down("mouse_left"), wheel = input.wheel(),
    touches = input.touches(),
    pad = { input.down("pad1_a"), input.axis("pad_left_x"), input.down("pad_right_trigger") } })
end
function draw() gfx.rect(0, 0, 100.25, 240, 0xff0000) end`;
