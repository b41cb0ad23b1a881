// A game's ways out of the playground, and the playground's own downloads, in Chromium.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import { strFromU8, unzipSync } from "fflate";

import { button, call, close, downloadBy, frames, INSECURE_HOST, open as openPage, otherOrigin, withPage } from "./browser.js";
import { found, killAll, LOOPBACK, start } from "./machines.js";
import {
  choose, downloaded, drop, file, gameShows, hasColor, HOME, LAPTOP, linkOf, linkTo, newFile, newProject, open, PHONE, plainPng, prints, question, replaceCode,
  running, saved, scripts, shows, stroke, typeAt, unpack,
} from "./playground.js";
import { interceptors } from "./site.js";
import { checkout, folder, gamehost, show, write } from "./support.js";

after(() => {
  killAll();
  return close();
});

const GAME = "function init() print('running') return {} end function tick(w) return w end function draw() end";

async function linkFrom(page) {
  await button(page, "Share").click();
  await button(page, "Copy link").click();
  await button(page, "Copied").waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

for (const [language, name, helpers, code] of [
  [
    "lua",
    "Lua",
    "return { STEP = 7 }",
    `config = { title = "Fox <run>", background = 0x102030, actions = { hop = { "space" } } }
local helpers = require("helpers")
function init() return { x = 0 } end
function tick(w) return input.pressed("hop") and { x = w.x + helpers.STEP } or w end
function draw(w) gfx.sprite("hero.png", w.x, 0, { scale = 12 }) gfx.sprite("sun.png", 400, 0) end`,
  ],
  [
    "rhai",
    "Rhai",
    "export const STEP = 7;",
    `import "helpers" as helpers;
const config = #{ title: "Fox <run>", background: 0x102030, actions: #{ hop: ["space"] } };
fn init() { #{ x: 0 } }
fn tick(w) { if input::pressed("hop") { w.x += helpers::STEP; } w }
fn draw(w) { gfx::sprite("hero.png", w.x, 0, #{ scale: 12 }); gfx::sprite("sun.png", 400, 0); }`,
  ],
]) {
  test(`from an empty tab to a page that is played by touch, and a folder that runs, in ${language}`, async () => {
    const [DRAWN, DROPPED] = [0x3b82f6, 0xfac81e];
    let exported, files;
    await withPage(LAPTOP, async (page) => {
      await open(page);
      await newProject(page, "Fox run", name);
      await newFile(page, "hero.png");
      await button(page, "#3b82f6").click();
      await button(page, "Fill").click();
      await stroke(page, [[8, 8]]);
      await drop(page, write("sun.png", plainPng(100, 100, [250, 200, 30, 255])));
      await file(page, "sun.png").waitFor();
      await newFile(page, `helpers.${language}`, helpers);
      await file(page, `main.${language}`).click();
      await replaceCode(page, code);
      await saved(page);
      await page.reload();
      for (const color of [DRAWN, DROPPED]) await gameShows(page, color);
      files = await downloaded(page);
      await button(page, "Share").click();
      exported = await downloadBy(page, button(page, "Export"));
      await page.getByText("What is in it").click();
      show(`playground-share-${language}`, await page.screenshot());
    });

    const project = unpack(`${language}/fox-run`, files);
    const world = gamehost("run", project, "--headless", "--ticks", "5", "--input", write("hop.txt", "2 press space\n"), "--print-world", "--screenshot", "fox.png");
    assert.deepEqual(JSON.parse(world), { x: 7 });
    for (const color of [DRAWN, DROPPED]) assert.ok(hasColor(fs.readFileSync(path.join(folder, "fox.png")), color));
    gamehost("pack", project, "--target", "web", "-o", `${language}.zip`);
    assert.equal(exported.name, "fox-run-web.zip");
    assert.ok(exported.bytes.equals(fs.readFileSync(path.join(folder, `${language}.zip`))), "the export is not what `pack` makes");

    unpack(`itch-${language}`, unzipSync(exported.bytes));
    await withPage({ ...PHONE, viewport: { width: 390, height: 760 } }, async (page) => {
      await openPage(page, `${otherOrigin}/itch-${language}/?control`);
      assert.equal(await page.title(), "Fox <run>");
      // The first finger brings up the pad, whose one button the second presses.
      let world;
      for (const place of [[4, 300], [306, 644]]) {
        await page.touchscreen.tap(...place);
        await frames(page);
        ({ world } = await call(page, "step", { ticks: 2 }));
        await frames(page);
      }
      assert.deepEqual(world, { x: 7 });
      const picture = show(`playground-exported-${language}`, await page.screenshot());
      for (const color of [DRAWN, DROPPED]) assert.ok(hasColor(picture, color));
    });
  });
}

test("an export of a larger game is what `pack` makes, and what `pack` refuses is refused", () => withPage(LAPTOP, async (page) => {
  await open(page, "#example=scripts/slingshot/main.rhai");
  await button(page, "Pause").click();
  gamehost("pack", unpack("slingshot", await downloaded(page)), "--target", "web", "-o", "slingshot.zip");
  await button(page, "Share").click();
  assert.ok((await downloadBy(page, button(page, "Export"))).bytes.equals(fs.readFileSync(path.join(folder, "slingshot.zip"))));

  await open(page, linkOf({ "main.lua": `${GAME}\nfunction on_key(w) sound.play("win.wav") return w end` }));
  await button(page, "Share").click();
  await button(page, "Export").click();
  await page.getByText("Nothing was exported").waitFor();
  await page.locator("dialog .problem", { hasText: "main.lua:2" }).getByText("win.wav").first().click();
  await page.locator(".cm-activeLine").getByText("win.wav").waitFor();
}));

test("a link opens the game alone, shows what was sent, and an edit makes a project", async () => {
  let link, sent;
  await withPage(LAPTOP, async (page) => {
    await open(page, "#example=scripts/platformer/main.lua");
    await button(page, "Pause").click();
    await typeAt(page, "Home", "-- é 🎈\n");
    await choose(page, "Add files", { "own.png": plainPng(3, 3, [1, 2, 3, 4]), "marked.txt": "\ufeffwith a mark" });
    await file(page, "own.png").waitFor();
    [sent, link] = [await downloaded(page), await linkFrom(page)];
    // Its music alone is ten times this.
    assert.ok(link.length < 30_000, String(link.length));
  });
  await withPage(PHONE, async (page) => {
    // As on a classroom's own server, where a page lacks all that needs https.
    const insecure = link.replace("127.0.0.1", INSECURE_HOST);
    await page.goto(insecure);
    await button(page, "Play").waitFor();
    show("playground-link", await page.screenshot());
    await button(page, "Play").tap();
    await page.locator(".cover").waitFor({ state: "detached" });
    assert.deepEqual(await page.locator("canvas").boundingBox(), { x: 0, y: 0, ...PHONE.viewport });
    await frames(page, 5);
    show("playground-link-playing", await page.screenshot());
    await page.keyboard.press("Shift+Tab");
    await page.waitForFunction(() => !document.activeElement.closest(".stage"));
    await page.getByRole("link", { name: "See the code" }).tap();
    assert.deepEqual(await downloaded(page), sent);
    await typeAt(page, "Home", "-- theirs\n");
    await saved(page);
    const own = page.url();
    assert.match(own, /#project=/);
    await page.goto(insecure.replace("#play=", "#code="));
    await page.getByText("Sent to you").waitFor();
    assert.deepEqual(await downloaded(page), sent);
    await page.goto(own);
    await shows(page, "-- theirs");
  });
});

test("a game that is too large for a link names its largest files", () => withPage(LAPTOP, async (page) => {
  await open(page, linkOf({ "main.lua": GAME }));
  await choose(page, "Add files", { "noise.txt": randomBytes(900_000).toString("base64") });
  await file(page, "noise.txt").waitFor();
  await button(page, "Share").click();
  await page.getByRole("alert").getByText(/too large for a link.*noise\.txt \(1\.2 MB\)/).waitFor();
}));

test("a sent game's names stay text, and it reaches none of the visitor's projects or saves", () => withPage(LAPTOP, async (page) => {
  const saver = (word) => `config = { id = "mine" } function init() print("read " .. save.read("word", "nothing")) save.write("word", "${word}") return {} end
    function tick(w) return w end function draw() end`;
  await open(page);
  await newProject(page, "Mine");
  await replaceCode(page, saver("secret"));
  await button(page, "Restart").click();
  await prints(page).getByText("read nothing").waitFor();
  await saved(page);
  const own = page.url();

  const markup = "<img src=x onerror=document.title=1>";
  const claims = { id: own.split("=")[1], saves: { space: own.split("=")[1] } };
  const files = [{ path: "main.lua", text: `${saver("theirs")} print("${markup}")` }, { path: `${markup}.txt`, text: markup }, { path: "__proto__", text: "" }];
  await open(page, linkTo({ version: 2, name: markup, files, ...claims }));
  assert.deepEqual(await prints(page).locator(".print").allTextContents(), [markup, "read nothing"]);
  await file(page, `${markup}.txt`).click();
  await page.keyboard.press("Control+s");
  await button(page, "Projects").click();
  await page.getByRole("listitem", { name: markup }).waitFor();
  assert.deepEqual([await page.title(), await page.locator('img[src="x"]').count()], [`${markup} · gamehost`, 0]);

  const main = { path: "main.lua", text: GAME };
  for (const [link, words] of [
    [linkOf({ "main.lua": GAME }).slice(0, -9), /cut short/],
    ["#code=%%%", /cut short/],
    [linkOf({ "main.lua": " ".repeat(50e6) }), /damaged/],
    [linkOf({ "main.lua": GAME, "../x.lua": "" }), /name of one of its files/],
    [linkOf({ "other.lua": GAME }), /one main file/],
    [linkTo({ version: 2, name: "x", files: [main, { path: "a.txt", library: "../index.html" }] }), /has no \.\.\/index\.html/],
    [linkTo({ version: 2, name: "x", files: [main, { path: "a.png", base64: "?" }] }), /a\.png is damaged/],
    [linkTo({ origin: "a.lua", scripts: Object.fromEntries(Array.from({ length: 3000 }, (_, place) => [place ? `${place}/a.lua` : "a.lua", ""])) }), /2000 files/],
    [linkTo(null), /damaged/],
  ]) {
    await page.goto(HOME + link);
    assert.match(await question(page).textContent(), words);
    await button(page, "Cancel").click();
  }
  await open(page, new URL(own).hash);
  assert.deepEqual(await prints(page).locator(".print").allTextContents(), ["read secret"]);
  assert.deepEqual(await scripts(page), { "main.lua": saver("secret") });
}));

test("with a relay named, Host opens a room, and an edit reaches its guest", () => withPage(LAPTOP, async (page) => {
  const relay = await start("relay", ...LOOPBACK).said("Listening");
  const party = fs.readFileSync(path.join(checkout, "tests/online/party.lua"), "utf8");
  await open(page, linkOf({ "main.lua": party, "notes.txt": "private" }));
  await button(page, "Share").click();
  await button(page, "Host").click();
  await page.locator("dialog input:invalid").waitFor();
  await page.getByLabel("The relay's address").fill(relay);
  await button(page, "Host").click();
  const guest = start("join", await page.getByLabel("The link to this room").inputValue(), "--headless", "--control");
  await found(async () => (await guest.call("state"))?.world?.joined === "+1+2");
  show("playground-hosting", await page.screenshot());
  await typeAt(page, "End", "\nfunction on_reload(world) return with(world, { shots = 99 }) end");
  await found(async () => (await guest.world()).shots === 99);
  await button(page, "Leave").click();
  await page.getByLabel("The link to this room").waitFor({ state: "detached" });
  await running(page);
}));

test("loading shows progress, and each failed download says so and can be tried again", () => withPage(LAPTOP, async (page) => {
  const failing = new Set(["playground.js", "library.json", "runtime.wasm.xz", "pong.lua", "manual.json", "tools.js", "lua.wasm.xz"]);
  let finish;
  interceptors.add(({ name, response, bytes }) => {
    if (failing.has(path.basename(name))) return response.destroy();
    if (!name.endsWith("runtime.wasm.xz") || finish) return false;
    response.write(bytes.subarray(0, bytes.length >> 1));
    return (finish = () => response.end(bytes.subarray(bytes.length >> 1)));
  });
  const retry = async (name, words = name) => {
    await page.getByText(words).waitFor();
    failing.delete(name);
    await button(page, "Try again").click();
  };
  await page.goto(HOME);
  await retry("playground.js", "The playground could not be downloaded");
  await retry("library.json");
  await typeAt(page, "Home", "-- meanwhile\n");
  await retry("runtime.wasm.xz");
  await page.getByText(/Loading gamehost, (49|50)%/).waitFor();
  show("playground-loading", await page.screenshot());
  finish();
  await running(page);

  await page.getByRole("tab", { name: "Reference" }).click();
  await retry("manual.json");
  await page.getByRole("link", { name: "Shapes" }).waitFor();
  await button(page, "Share").click();
  await button(page, "Export").click();
  await retry("tools.js");
  await retry("lua.wasm.xz");
  await page.getByText("Made bouncing-ball-web.zip").waitFor();
  const own = page.url();
  await page.goto(`${HOME}#example=scripts/pong.lua`);
  await retry("pong.lua");
  await page.getByRole("heading", { name: "Pong" }).waitFor();
  await open(page, new URL(own).hash);
  await shows(page, "-- meanwhile");
}).finally(() => interceptors.clear()));

test("once loaded, all of it works with no connection", () => withPage({ ...LAPTOP, serviceWorkers: "allow" }, async (page) => {
  await open(page);
  await button(page, "Pause").click();
  await button(page, "Projects").click();
  await page.getByText("works here with no connection").waitFor();
  interceptors.add(({ response }) => response.destroy());
  await page.goto("about:blank");
  await open(page, "?renderer=software#example=scripts/comets/main.lua");
  await button(page, "Pause").click();
  await page.getByRole("tab", { name: "Reference" }).click();
  await page.getByRole("link", { name: "Shapes" }).waitFor();
  await page.getByRole("tab", { name: "Tests" }).click();
  await button(page, "Run tests").click();
  await page.locator("#test-summary").getByText(/^[1-9]\d* passed, 0 failed$/).waitFor();
  await button(page, "Share").click();
  assert.match(strFromU8(unzipSync((await downloadBy(page, button(page, "Export"))).bytes)["index.html"]), /Comets/);
  assert.ok(await page.evaluate(() => fetch("unknown").then(() => false, () => true)), "the server still answers");
}).finally(() => interceptors.clear()));
