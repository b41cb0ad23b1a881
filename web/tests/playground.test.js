// Editing a game in the playground, in Chromium.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import { PNG } from "pngjs";

import { button, close, frames, until, withPage } from "./browser.js";
import {
  answer, downloaded, file, gameShows, hasColor, HOME, LAPTOP, linkOf, newFile, newProject, open, PHONE, plainPng, prints, replaceCode, running, saved,
  shows, stroke, tick, typeAt, unpack,
} from "./playground.js";
import { checkout, gamehost, show } from "./support.js";

after(close);

const tab = (page, name) => page.getByRole("tab", { name });
const hasFocus = (page, selector) => page.waitForFunction((selector) => document.activeElement.matches(selector), selector);
const lastLine = async (page) => (await page.locator(".cm-line").last().textContent()).trim();

const LANGUAGES = {
  lua: {
    name: "Lua",
    game: ({ top = "", tick = "", draw = "" }) => `${top}\nfunction init() return { gold = 80 } end\nfunction tick(w) ${tick}\n  return { gold = w.gold + 1 }\nend\nfunction draw(w)\n  ${draw}\nend`,
    dot: ".",
    map: "{",
    equals: " = ",
    kept: "function init() return { x = -1 } end function draw() end\nfunction tick(w) print('<b>kept</b> ' .. w.dy ^ 2) return w end",
  },
  rhai: {
    name: "Rhai",
    game: ({ top = "", tick = "", draw = "" }) => `${top}\nfn init() { #{ gold: 80 } }\nfn tick(w) { ${tick};\n  #{ gold: w.gold + 1 }\n}\nfn draw(w) {\n  ${draw};\n}`,
    dot: "::",
    map: "#{",
    equals: ": ",
    kept: "fn init() { #{ x: -1 } } fn draw() {}\nfn tick(w) { print(`<b>kept</b> ${w.dy * w.dy}`); w }",
  },
};

for (const [language, { name, game, dot, map, equals, kept }] of Object.entries(LANGUAGES)) {
  const main = `main.${language}`;
  const start = (page, parts, others = {}) => open(page, linkOf({ [main]: game(parts), ...others }));

  test(`an edit in ${language} keeps the world and survives a refresh, and a mended error is cleared`, () => withPage(LAPTOP, async (page) => {
    await open(page, `#example=scripts/bouncing_ball.${language}`);
    show(`playground-${language}`, await page.screenshot());
    await replaceCode(page, kept);
    // Only the ball's `init` gives a `dy`.
    await prints(page).getByText("<b>kept</b> 48400").first().waitFor();
    await saved(page);
    await page.goto(HOME);
    await shows(page, "kept");

    await replaceCode(page, game({ tick: "print(1)" }));
    await button(page, "Restart").click();
    for (const [broken, line] of [[{ tick: "print(w.nothing.x)" }, 3], [{ draw: `gfx${dot}circle(1)` }, 7], [{ top: "= =" }, 1]]) {
      await replaceCode(page, game(broken));
      await page.locator("#problem").getByText(`${main}:${line}:`).first().waitFor();
      assert.equal(await page.locator(".cm-line:has(.cm-lintRange-error)").textContent(), game(broken).split("\n")[line - 1]);
      show(`playground-error-${language}-${line}`, await page.screenshot());
      await replaceCode(page, game({ draw: `gfx${dot}rect(0, 0, 999, 999, 0x336699)` }));
      await page.locator("#problem").waitFor({ state: "hidden" });
      const before = await tick(page);
      await until(page, async () => (await tick(page)) > before);
      assert.deepEqual(await page.locator(".cm-lintRange-error, #prints .say, .file.broken").allTextContents(), []);
    }
  }));

  test(`names, options, fixed strings and files are completed in ${language}, and explained`, () => withPage(LAPTOP, async (page) => {
    await start(page, {}, { "art/hero.png": plainPng(2, 2, [1, 2, 3, 255]) });
    for (const [typed, offered, completed] of [
      [`gfx${dot}cir`, `gfx${dot}circle`, `gfx${dot}circle`],
      [`gfx${dot}sprite("he`, "art/hero.png", `gfx${dot}sprite("art/hero.png")`],
      [`gfx${dot}sprite("a, b", f(1, 2), 3, ${map} scale${equals}2, rot`, "rotation", `gfx${dot}sprite("a, b", f(1, 2), 3, ${map} scale${equals}2, rotation${equals}})`],
      [`gfx${dot}text(1, 2, 3, 4, 5, ${map} align${equals}"ce`, "center", `gfx${dot}text(1, 2, 3, 4, 5, ${map} align${equals}"center"})`],
      [`config = ${map} pixel`, "pixel_art", `config = ${map} pixel_art${equals}}`],
      [`config = ${map} theme${equals}${map} acc`, "accent", `config = ${map} theme${equals}${map} accent${equals}}}`],
    ]) {
      await replaceCode(page, "\n");
      await page.keyboard.type(typed);
      await page.getByRole("option", { name: offered }).first().waitFor();
      if (offered === "rotation") show(`playground-completion-${language}`, await page.screenshot());
      await page.keyboard.press("Tab");
      assert.equal(await lastLine(page), completed);
    }

    await replaceCode(page, game({ draw: `gfx${dot}circle(100, 100, 50, 0x336699)` }));
    const box = await page.locator(".cm-line", { hasText: "circle" }).boundingBox();
    await page.mouse.move(box.x + 80, box.y + 10, { steps: 3 });
    await page.getByRole("tooltip").getByText(`gfx${dot}circle(x, y`).waitFor();
    show(`playground-hover-${language}`, await page.screenshot());
    await button(page, "Show in the reference").click();
    assert.match(await page.locator(".results li").first().textContent(), new RegExp(`^gfx${dot}circle\\(x, y.*filled`));
    await page.getByRole("searchbox").fill("shake the screen");
    await page.locator(".results .entry", { hasText: `camera${dot}shake` }).waitFor();
    show(`playground-reference-${language}`, await page.screenshot());
    await page.getByRole("searchbox").fill("");
    await page.getByRole("link", { name: "Images" }).click();
    await page.locator(".prose").getByRole("cell", { name: "frame_size" }).waitFor();
    await page.locator(".prose").getByRole("link", { name: "Assets", exact: true }).first().click();
    await page.locator(".prose").getByRole("heading", { name: "Images", level: 1 }).waitFor({ state: "detached" });
    await button(page, "Back").click();
    await page.locator(".prose").getByRole("link", { name: "layer", exact: true }).first().click();
    await page.locator(".prose").getByRole("heading", { name: "Layers and shaders", level: 1 }).waitFor();
    await shows(page, "circle");
  }));

  test(`a ${language} example runs from its hover and from the reference, and leaves the project open`, () => withPage(LAPTOP, async (page) => {
    const run = async (within) => {
      const [opened] = await Promise.all([page.context().waitForEvent("page"), within.getByRole("link", { name: "Run the example" }).click()]);
      await running(opened);
      return opened;
    };
    const runFound = async (query) => {
      await page.getByRole("searchbox").fill(query);
      const best = page.locator(".results li").first();
      await best.locator("pre:visible", { hasText: query }).waitFor();
      return run(best);
    };
    await start(page, { draw: `gfx${dot}circle(100, 100, 50, 0x336699)` });
    const box = await page.locator(".cm-line", { hasText: "circle" }).boundingBox();
    await page.mouse.move(box.x + 80, box.y + 10, { steps: 3 });
    await page.getByRole("tooltip").locator("pre", { hasText: `gfx${dot}circle(320, 240, 150` }).waitFor();
    const target = await run(page.getByRole("tooltip"));
    await gameShows(target, 0xe62937);
    await target.close();

    await tab(page, "Reference").click();
    const level = await runFound(`gfx${dot}map`);
    await file(level, "tiles.png").waitFor();
    await gameShows(level, 0xa9def0);
    show(`playground-example-${language}`, await level.screenshot());
    await level.close();
    show(`playground-entry-${language}`, await page.screenshot());

    const tested = await runFound(language === "lua" ? "game:seek" : "game.seek");
    await tested.locator("#test-summary").getByText("1 passed, 0 failed").waitFor();
    await shows(tested, "going back takes the point away");
    await shows(page, "0x336699");

    await tested.goto(`${HOME}#reference=gfx.cirlce.${language}`);
    await tested.getByText(/no such example/i).waitFor();
  }));

  test(`the editor goes to the ${language} line that drew a pixel, or that made a value, and a pin is plotted`, () => withPage(LAPTOP, async (page) => {
    await start(page, { draw: `gfx${dot}rect(0, 0, 999, 999, 0x336699)` });
    await until(page, async () => (await tick(page)) > 5);
    await button(page, "Pause").click();
    const line = page.locator(".cm-activeLine");
    await page.locator(".game-pane canvas").click();
    await line.getByText("rect").waitFor();
    await button(page, "Look inside the world").click();
    await frames(page, 2);
    await page.keyboard.type("pin world.gold\n");
    await page.locator(".plot").getByText(`world.gold = ${80 + (await tick(page))}`).waitFor();
    await page.keyboard.type("why world.gold\n");
    await until(page, async () => (await line.textContent()).includes("w.gold + 1"));
    show(`playground-why-${language}`, await page.screenshot());
    await button(page, "Unpin world.gold").click();
    await page.locator(".plot").waitFor({ state: "detached" });
  }));

  test(`tests run in ${language}, and a failure leads to its line`, () => withPage(LAPTOP, async (page) => {
    await open(page);
    await newProject(page, "Tried", name);
    await tab(page, "Tests").click();
    await button(page, "Add a test").click();
    await button(page, "Run tests").click();
    await page.locator("#test-summary").getByText(/^1 passed, 0 failed$/).waitFor();

    const frame = `expect${dot}frame(sim${dot}load("${main}"), "start")`;
    await typeAt(page, "End", language === "lua" ? `test("looks", function() ${frame} end)` : `test("looks", || { ${frame}; });`);
    await page.getByText("before your last change").waitFor();
    await button(page, "Run tests").click();
    await page.locator("#test-summary").getByText(/^1 passed, 1 failed$/).waitFor();
    assert.match(await page.locator(".tests .hint").textContent(), /Update snapshots/);
    await file(page, main).click();
    await page.locator(".tests .problem").click();
    await page.locator(".cm-activeLine").getByText("looks").waitFor();
    await button(page, "Update snapshots").click();
    await page.locator("#test-summary").getByText(/^2 passed, 0 failed$/).waitFor();
    await file(page, "start.png").waitFor();
    assert.match(gamehost("test", unpack(`tried-${language}`, await downloaded(page))), /2 passed, 0 failed/);

    await file(page, main).click();
    await page.locator(".swatch").first().fill("#aa0000");
    await button(page, "Run tests").click();
    await page.locator(".tests").getByText("start.diff.png", { exact: true }).waitFor();
    show(`playground-tests-${language}`, await page.screenshot());
  }));
}

test("the first example answers a drag of its speed, and a colour has a picker", () => withPage(LAPTOP, async (page) => {
  await open(page);
  await page.locator(".cm-line", { hasText: "local SPEED" }).getByText("220").click();
  const handle = await page.locator(".handle").boundingBox();
  await page.mouse.move(handle.x + 20, handle.y + 10);
  await page.mouse.down();
  await page.mouse.move(handle.x + 20 + 42, handle.y + 10, { steps: 3 });
  await shows(page, "local SPEED = 230");
  show("playground-drag", await page.screenshot());
  await page.mouse.up();

  await page.keyboard.press("End");
  await page.keyboard.type(" * 0");
  const canvas = page.locator(".game-pane canvas");
  await until(page, async () => {
    const [first, before] = [await canvas.screenshot(), await tick(page)];
    await until(page, async () => (await tick(page)) > before + 5);
    return first.equals(await canvas.screenshot());
  });

  const forms = ['colors.red', '0xFF0000', '"#f00"', "'#ff000080'", "rgb(255, 0, 0, 9)"];
  await replaceCode(page, `function init() return 0 end function tick(w) return w end\nfunction draw()\n${forms.map((form) => `gfx.rect(0, 0, 99, 99, ${form})`).reverse().join("\n")}\nend -- COLORS.red theme.colors.red 0xFF0000FF`);
  assert.equal(await page.locator(".swatch").count(), forms.length);
  for (const swatch of await page.locator(".swatch").all()) {
    const element = await swatch.elementHandle();
    for (const color of ["#000001", "#12ab34"]) await element.fill(color);
  }
  const picked = ['"#12ab34"', "0x12AB34", '"#12ab34"', "'#12ab3480'", "rgb(18, 171, 52, 9)"].reverse();
  assert.deepEqual((await page.locator(".cm-line").allTextContents()).slice(2, -1).map((line) => line.toLowerCase()), picked.map((form) => `gfx.rect(0, 0, 99, 99, ${form})`.toLowerCase()));
  await gameShows(page, 0x12ab34);
}));

test("a number that is dragged below zero does not begin a comment", () => withPage(LAPTOP, async (page) => {
  await open(page);
  await replaceCode(page, "local a = x-1\nlocal b = -0.25");
  for (const [number, by, result] of [["1", -14, "local a = x- -2"], ["0.25", 122, "local b = 0.05"]]) {
    await page.locator(".cm-content").getByText(number).click();
    const { x, y } = await page.locator(".handle").boundingBox();
    await page.mouse.move(x + 20, y + 10);
    await page.mouse.down();
    await page.mouse.move(x + 20 + by, y + 10, { steps: 4 });
    await page.mouse.up();
    await shows(page, result);
    await page.keyboard.press("Home");
  }
}));

test("strokes show in the running game as they are drawn, and Undo survives changing files", () => withPage(LAPTOP, async (page) => {
  await open(page, linkOf({ "main.lua": LANGUAGES.lua.game({ top: "config = { pixel_art = true, width = 64, height = 48 }" }) }));
  await newFile(page, "art/hero.png");
  await file(page, "main.lua").click();
  await typeAt(page, "End", '\nfunction draw() gfx.sprite("art/hero.png", 0, 0, { scale = 3 }) end');
  await file(page, "hero.png").click();
  await button(page, "#3b82f6").click();
  await stroke(page, [[1, 1], [14, 1]], () => gameShows(page, 0x3b82f6));
  await button(page, "Ellipse").click();
  await stroke(page, [[3, 4], [5, 5], [12, 13]]);
  await page.keyboard.press("g");
  await button(page, "#7bd84f").click();
  await stroke(page, [[8, 8]]);
  await gameShows(page, 0x7bd84f);
  show("playground-pixels", await page.screenshot());
  await page.getByLabel("Width", { exact: true }).fill("20");
  await page.keyboard.press("Enter");

  const { width, height, data } = PNG.sync.read(Buffer.from((await downloaded(page))["art/hero.png"]));
  const at = (x, y) => data.readUInt32BE((y * width + x) * 4);
  assert.deepEqual([width, height, at(7, 1), at(8, 8), at(3, 8), at(3, 4), at(19, 15)], [20, 16, 0x3b82f6ff, 0x7bd84fff, 0x3b82f6ff, 0, 0]);

  await file(page, "main.lua").click();
  await file(page, "hero.png").click();
  for (let turn = 0; turn < 2; turn++) await button(page, "Undo").click();
  await until(page, async () => !hasColor(await page.locator(".game-pane canvas").screenshot(), 0x7bd84f));
  await newFile(page, "old.lua", "-- first");
  await button(page, "Rename the file").click();
  await answer(page, "new.lua", "Rename");
  for (const [name, gone] of [["main.lua", "gfx.sprite"], ["new.lua", "-- first"]]) {
    await file(page, name).click();
    await shows(page, gone);
    await page.locator(".cm-content").focus();
    await page.keyboard.press("Control+z");
    await page.locator(".cm-content").getByText(gone).waitFor({ state: "detached" });
  }
}));

test("a PNG of any kind keeps the pixels that were not drawn on", () => withPage(LAPTOP, async (page) => {
  const source = new PNG({ width: 5, height: 3 });
  source.data.forEach((_, at) => (source.data[at] = at % 4 === 3 ? 7 + at : (at >> 2) * 17));
  const files = Object.fromEntries([0, 2, 4, 6].map((colorType) => [`kind-${colorType}.png`, PNG.sync.write(source, { colorType })]));
  files["own.png"] = fs.readFileSync(path.join(checkout, "examples/assets/hero.png"));
  // Its header says 16 by 16, and its pixels go on.
  const endless = plainPng(2000, 2000, [0, 0, 0, 0]);
  for (const at of [16, 20]) endless.writeUInt32BE(16, at);
  await open(page, linkOf({ "main.lua": LANGUAGES.lua.game({}), ...files, "endless.png": endless }));
  await file(page, "endless.png").click();
  await page.getByText("This picture is damaged").waitFor();
  for (const name of Object.keys(files)) {
    await file(page, name).click();
    await page.locator(".pixels canvas").focus();
    await page.keyboard.press("Space");
  }
  const drawn = await downloaded(page);
  for (const [name, bytes] of Object.entries(files)) {
    const [before, now] = [bytes, drawn[name]].map((png) => PNG.sync.read(Buffer.from(png)).data);
    assert.equal(now.readUInt32BE(0), 0xff8a3dff, name);
    assert.ok(now.subarray(4).equals(before.subarray(4)), name);
  }
}));

test("Ctrl-S and the development keys work from the editor, and the keyboard can leave the game", () => withPage(LAPTOP, async (page) => {
  await open(page, "#example=scripts/pong.lua");
  await page.evaluate(() => addEventListener("keydown", (event) => (window.lastKey = event), { capture: true }));
  await page.locator(".cm-content").focus();
  await page.keyboard.press("Control+s");
  await page.getByText("kept as a version").waitFor();
  assert.ok(await page.evaluate(() => window.lastKey.defaultPrevented));

  await until(page, async () => (await tick(page)) > 20);
  await page.keyboard.press("F6");
  await button(page, "Play").waitFor();
  const paused = await tick(page);
  await page.keyboard.press("F7");
  await until(page, async () => (await tick(page)) === paused - 1);
  await hasFocus(page, ".cm-content");
  await page.keyboard.press("F6");
  await button(page, "Pause").waitFor();

  await page.keyboard.press("Control+Enter");
  await hasFocus(page, ".game textarea");
  await page.keyboard.press("Tab");
  await hasFocus(page, ".game textarea");
  await page.keyboard.press("Shift+Tab");
  await hasFocus(page, ":not(.game textarea, body)");
  await page.keyboard.press("Control+Enter");
  await page.keyboard.press("Control+Enter");
  await hasFocus(page, ".cm-content");

  await typeAt(page, "End", "\n-- x\nlocal _ = rand.range");
  await page.keyboard.press("F1");
  await page.locator(".results li").first().getByText("rand.range(lo, hi)").waitFor();
}));

test("the one timeline pauses, seeks and plays on, and marks an edit", () => withPage({ ...LAPTOP, viewport: { width: 820, height: 1180 } }, async (page) => {
  await open(page, linkOf({ "main.lua": LANGUAGES.lua.game({ top: "config = { background = 0x336699 }" }) }));
  await typeAt(page, "End", " -- edited");
  await page.waitForFunction(() => document.querySelector(".timeline .reload").getAttribute("d"));
  await until(page, async () => (await tick(page)) > 30);
  await page.getByRole("slider").fill("12");
  await button(page, "One tick back").click();
  await frames(page, 5);
  assert.equal(await tick(page), 11);
  show("playground-tablet", await page.screenshot());
  const { width, height, data } = PNG.sync.read(await page.locator("canvas").screenshot());
  const middle = Array.from({ length: height - 4 }, (_, y) => data.readUIntBE(((y + 2) * width + (width >> 1)) * 4, 3));
  assert.deepEqual(new Set(middle), new Set([0x336699]), "the canvas draws a timeline of its own");
  await button(page, "Play").click();
  await until(page, async () => (await tick(page)) > 11);
}));

test("on a phone, every part is in reach and nothing is wider than the screen", () => withPage(PHONE, async (page) => {
  await open(page, "#example=scripts/platformer/main.lua");
  await button(page, "Pause").tap();
  const look = async (name) => {
    await frames(page);
    show(`playground-phone-${name}`, await page.screenshot());
    const outside = await page.locator("header button, nav button, .controls button, dialog").evaluateAll((parts, { width, height }) =>
      parts.filter((part) => part.getBoundingClientRect().right > width || part.getBoundingClientRect().bottom > height).map((part) => part.outerHTML), page.viewportSize());
    assert.deepEqual(outside, [], name);
  };
  const part = (name) => button(page.getByRole("navigation"), name).tap();
  await look("code");
  await part("Files");
  await page.locator("summary", { hasText: "art" }).tap();
  await look("files");
  await file(page, "icon.png").tap();
  await page.locator(".pixels canvas").tap();
  await saved(page);
  await look("pixels");
  for (const name of ["Output", "Tests", "Reference", "Game"]) {
    await part(name);
    await look(name.toLowerCase());
  }
  for (const name of ["Projects", "Versions", "Share"]) {
    await button(page, name).tap();
    await page.locator("dialog progress").waitFor({ state: "detached" });
    await look(name.toLowerCase());
    await button(page.getByRole("dialog"), "Close").tap();
  }
  await page.setViewportSize({ width: 720, height: 340 });
  await part("Code");
  await look("sideways");
}));

test("every game and example runs, and so does its download as a folder", () => withPage({ ...LAPTOP, viewport: { width: 700, height: 400 } }, async (page) => {
  const { examples } = await (await page.request.get(`${HOME}library.json`)).json();
  assert.ok(examples.length > 90);
  await open(page);
  for (const [place, { origin }] of [...examples].reverse().entries()) {
    const before = await page.locator(".game-pane canvas").elementHandle();
    await page.evaluate((origin) => (location.hash = `example=${origin}`), origin);
    await page.waitForFunction((canvas) => !canvas.isConnected, before);
    // A handle keeps its game alive, and Chromium has room for only 124 of them. So this also finds a page that keeps them.
    await before.dispose();
    await until(page, async () => (await tick(page)) > 2 || (await page.locator("#problem").isVisible()));
    assert.deepEqual(await page.locator("#problem, #prints .say").allTextContents(), [], origin);
    const files = await downloaded(page);
    gamehost("run", unpack(`example-${place}`, files), "--headless", "--ticks", "3");
    // Those that are read only later in the game.
    const named = Object.entries(files).filter(([name]) => /\.(lua|rhai)$/.test(name)).flatMap(([, bytes]) => String(Buffer.from(bytes)).match(/(?<=")assets\/[\w.-]+(?=")/g) ?? []);
    assert.deepEqual(named.filter((name) => !(name in files)), [], origin);
  }
}));
