// Files on their way into the playground, in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import { strToU8, zipSync } from "fflate";
import { PNG } from "pngjs";

import { button, close, until, withPage } from "./browser.js";
import {
  answer, choose, downloaded, drop, file, gameShows, LAPTOP, linkOf, newFile, open, plainPng, prints, question, replaceCode, scripts, shows, unpack,
} from "./playground.js";
import { checkout, folder, show, write } from "./support.js";

after(close);

const game = (draw = "", init = "") => `function init() ${init} return {} end function tick(w) return w end function draw() ${draw} end`;
const asset = (name) => fs.readFileSync(path.join(checkout, "examples/assets", name));
const zipOf = (files, options) => zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, typeof text === "string" ? strToU8(text) : text])), options);
const [RED, GREEN] = [plainPng(64, 64, [200, 10, 10, 255]), plainPng(64, 64, [10, 200, 10, 255])];

/** The background and a caption are not enough. */
function litShare(picture) {
  const { data } = PNG.sync.read(picture);
  return data.filter((part, at) => at % 4 === 0 && part > 90).length / (data.length / 4);
}

async function refusal(page) {
  const text = await question(page).textContent();
  await button(page, "OK").click();
  return text;
}

test("files come in by the button, a drop and a paste, and the game sees each change", () => withPage(LAPTOP, async (page) => {
  await open(page, linkOf({ "main.lua": game() }));
  await replaceCode(page, game('gfx.sprite("my hero.png", 0, 0)'));
  await page.locator("#problem").waitFor();
  assert.match(await page.locator("#problem").textContent(), /my hero\.png/);
  await drop(page, write("dropped/my hero.png", RED));
  await gameShows(page, 0xc80a0a);
  await choose(page, "Add files", { "my hero.png": GREEN });
  await button(question(page), "Replace").click();
  await gameShows(page, 0x0ac80a);

  await button(page, "Rename the file").click();
  for (const [name, words] of [["MAIN.png/../x.png", /cannot hold/], ["hero.jpg", /Keep its ending/], ["main.lua/hero.png", /has main.lua already/], ["a:b.png", /cannot hold/]]) {
    await answer(page, name, "Rename");
    assert.match(await question(page).getByRole("alert").textContent(), words);
  }
  await answer(page, "art/hero.png", "Rename");
  await page.getByText("Change the name in main.lua too").waitFor();
  const warning = prints(page).getByText("my hero.png");
  await warning.waitFor();

  await page.evaluate((bytes) => navigator.clipboard.write([new ClipboardItem({ "image/png": new Blob([new Uint8Array(bytes)], { type: "image/png" }) })]), [...RED]);
  for (const name of ["image.png", "image-2.png"]) {
    await file(page, "main.lua").click();
    await page.locator(".cm-content").focus();
    await page.keyboard.press("Control+v");
    await page.getByRole("heading", { name }).waitFor();
  }
  const webp = await page.evaluate(async (bytes) => {
    const canvas = new OffscreenCanvas(64, 64);
    canvas.getContext("2d").drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
    return [...new Uint8Array(await (await canvas.convertToBlob({ type: "image/webp", quality: 1 })).arrayBuffer())];
  }, [...GREEN]);
  await choose(page, "Add files", { "my hero.webp": webp });
  await warning.waitFor({ state: "detached" });
  assert.deepEqual(Object.keys(await downloaded(page)).sort(), ["art/hero.png", "image-2.png", "image.png", "main.lua", "my hero.png"]);
}));

test("shaders and data are edited as the game runs", () => withPage(LAPTOP, async (page) => {
  await open(page, linkOf({ "main.lua": game() }));
  await newFile(page, "effect.glsl");
  await newFile(page, "level.json", '{ "color": "#c80a0a" }');
  await file(page, "main.lua").click();
  await replaceCode(page, game('gfx.shader("effect.glsl") gfx.rect(0, 0, 300, 300, assets.json("level.json").color)'));
  await gameShows(page, 0xc80a0a);
  await file(page, "effect.glsl").click();
  await replaceCode(page, "vec4 effect(vec4 color, Image picture, vec2 point, vec2 on_screen) { return color.grba; }");
  await gameShows(page, 0x0ac80a);
  await file(page, "level.json").click();
  await replaceCode(page, '{ "color": "#0000c8" }');
  await gameShows(page, 0x0000c8);
}));

test("pictures, sounds, fonts, sheets and maps are previewed, each with a line that uses it", () => withPage(LAPTOP, async (page) => {
  const names = ["coin.wav", "day.ogg", "LeckerliOne-Regular.ttf", "arcade.fnt", "arcade.png", "hero.json", "hero.png", "level.tmx", "tiles.tsx", "tiles.png", "world.ldtk"];
  await open(page, linkOf({ "main.rhai": "fn init() { 0 } fn tick(w) { w } fn draw() {}" }));
  await choose(page, "Add files", { ...Object.fromEntries(names.map((name) => [name, asset(name)])), "sky.png": plainPng(900, 600, [90, 160, 220, 255]) });
  const lines = [];
  for (const name of [...names.filter((name) => !/png|tsx/.test(name)), "sky.png"]) {
    await file(page, name).click();
    lines.push(await page.getByLabel("A line of code that uses it").inputValue());
    if (/wav|ogg/.test(name)) await page.waitForFunction(() => document.querySelector("audio").duration > 0);
    else if (name === "sky.png") await page.getByText("900 × 600").waitFor();
    else await until(page, async () => litShare(await page.locator(".preview canvas").screenshot()) > 0.015);
    await page.locator(".preview .cover").waitFor({ state: "detached" });
    show(`playground-preview-${name}`, await page.screenshot());
  }
  await file(page, "level.tmx").click();
  await button(page, "Text").click();
  await shows(page, "<map");
  await file(page, "main.rhai").click();
  const [sounds, drawings] = [true, false].map((isSound) => lines.filter((line) => line.startsWith("sound") === isSound).join("\n"));
  await replaceCode(page, `fn init() { 0 } fn tick(w) { ${sounds} print("all used"); w } fn draw() { ${drawings} }`);
  await prints(page).getByText("all used").nth(2).waitFor();
  assert.equal(await page.locator("#problem").count(), 0);
}));

test("a huge or damaged file is refused by name, and the rest come in", () => withPage(LAPTOP, async (page) => {
  await open(page, linkOf({ "main.lua": game() }));
  const huge = write("huge/film.wav", "");
  fs.truncateSync(huge, 3e9);
  const bad = {
    "cut.png": RED.subarray(0, 60), "wide.png": plainPng(9000, 1, [0, 0, 0, 0]), "text.ogg": "not a sound", "empty.ttf": "", "font.ttf": asset("pixel.ttf").subarray(0, 40),
    "<img src=x onerror=alert(1)>.webp": "no picture", "letter.docx": Buffer.from([80, 75, 3, 4, 0, 0]), "main.rhai": "",
  };
  const utf16 = Buffer.from("\ufeffreturn 'größe'\r\n", "utf16le");
  await drop(page, huge, write("bad/good.png", GREEN), write("bad/notepad.lua", utf16), ...Object.entries(bad).map(([name, bytes]) => write(`bad/${name}`, bytes)));
  await question(page).waitFor();
  show("playground-refused", await page.screenshot());
  const text = await refusal(page);
  for (const name of [...Object.keys(bad), "film.wav is 3000.0 MB"]) assert.ok(text.includes(name), `${name} in ${text}`);
  assert.deepEqual(Object.keys(await downloaded(page)).sort(), ["good.png", "main.lua", "notepad.lua"]);
  await file(page, "notepad.lua").click();
  await shows(page, "größe");
}));

test("a zip or a folder opens as a project, as each system saves it", () => withPage(LAPTOP, async (page) => {
  const files = { "main.lua": game('gfx.sprite("art/héros.png", 0, 0)'), "art/héros.png": RED };
  const inside = (prefix, change = (name) => name) => Object.fromEntries(Object.entries(files).map(([name, bytes]) => [change(prefix + name), bytes]));
  const opens = async (name, bring) => {
    await bring();
    await page.getByRole("heading", { name, level: 1, exact: true }).waitFor();
    await gameShows(page, 0xc80a0a);
    assert.deepEqual(Object.keys(await downloaded(page)).sort(), Object.keys(files).sort(), name);
  };
  const byButton = (label, given) => () => button(page, "Projects").click().then(() => choose(page, label, given));
  await open(page);
  await opens("plain", byButton("Open a zip", { "plain.zip": zipOf(files) }));
  const finder = { ...inside("Finder/", (name) => name.normalize("NFD")), "__MACOSX/Finder/._main.lua": "junk", "Finder/.DS_Store": "junk", "Finder/.git/HEAD": "junk" };
  await opens("Finder", () => drop(page, write("Archive.zip", zipOf(finder))));
  await opens("Shell", () => drop(page, write("windows.zip", zipOf(inside("Shell/", (name) => name.replaceAll("/", "\\"))))));
  await opens("chosen", byButton("Open a folder", unpack("chosen", { ...files, ".stubs/gamehost.lua": "junk" })));
  await opens("dragged", () => drop(page, unpack("dragged", files)));
  await opens("lone", byButton("Open a folder", unpack("lone", { "drift.lua": files["main.lua"], "art/héros.png": RED })));
  execFileSync(process.env.GAMEHOST, ["pack", "chosen", "--target", "web", "-o", "exported.zip"], { cwd: folder });
  await opens("exported", () => drop(page, path.join(folder, "exported.zip")));

  const flipped = zipOf({ "main.lua": game(), "notes.txt": "words words" }, { level: 0 });
  flipped[Buffer.from(flipped).indexOf("words")] ^= 1;
  for (const [name, bytes, words] of [
    ["cut.zip", zipOf(files).subarray(0, 200), /cut short/],
    ["flipped.zip", flipped, /notes.txt in it is damaged/],
    ["bomb.zip", zipOf({ "main.lua": game(), "zeros.txt": new Uint8Array(40e6) }), /zeros.txt is 40.0 MB/],
    ["both.zip", zipOf({ "main.lua": game(), "main.rhai": "" }), /main.lua and main.rhai/],
    ["class.zip", zipOf({ "ada/main.lua": game(), "bo/main.lua": game() }), /both bo\/ and ada\//],
    ["outside.zip", zipOf({ "main.lua": game(), "../x.lua": "" }), /outside.zip cannot be opened/],
  ]) {
    await drop(page, write(name, bytes));
    const text = await refusal(page);
    assert.ok(text.includes(name) && words.test(text), text);
  }
  assert.equal((await scripts(page))["main.lua"], files["main.lua"]);

  await drop(page, write("sprites.zip", zipOf({ "pack/a.png": GREEN, "pack/a.bmp": GREEN })));
  await file(page, "a-2.png").waitFor();
  assert.deepEqual(Object.keys(await downloaded(page)).sort(), ["art/héros.png", "main.lua", "pack/a-2.png", "pack/a.png"]);
}));
