// The manual's site, under a path of its own as a host may serve it, and the games that `gamehost new` starts from.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { inflateRawSync } from "node:zlib";

import { button, call, close, open, packFile, site, withPage } from "./browser.js";
import { file, gameShows, LAPTOP, open as openEditor, PHONE, replaceCode, running, scripts, shows, unpack } from "./playground.js";
import { checkout, folder, gamehost, show } from "./support.js";

after(close);

const root = path.join(folder, "book");
fs.mkdirSync(root);
fs.symlinkSync(path.join(folder, "playground"), path.join(root, "playground"));
execFileSync(path.join(checkout, "tools/manual"), [root]);

const read = (name) => fs.readFileSync(path.join(root, name), "utf8");
const pages = read(".manual-files").split("\0").filter((name) => name.endsWith(".html") && !name.endsWith("404.html"));
const attributes = (page, names) => [...read(page).matchAll(new RegExp(`<\\w[^<>]*? (?:${names})="([^"]*)"`, "g"))].map(([, value]) => value.replaceAll("&amp;", "&"));

async function pressed(page, link) {
  const [tab] = await Promise.all([page.context().waitForEvent("page"), link.click()]);
  await running(tab);
  return tab;
}

test("every link on the site leads somewhere, and every button's game runs", () => {
  const fragments = new Map();
  for (const page of pages) {
    for (const link of attributes(page, "href|src|data-open").filter((link) => !link.startsWith("https://"))) {
      const { pathname, hash } = new URL(link, new URL(page, `${site}/book/`));
      const target = path.relative(root, path.join(folder, decodeURIComponent(pathname)));
      assert.ok(!target.startsWith("..") && fs.existsSync(path.join(root, target)), `${page} links to ${link}`);
      if (target === "playground") fragments.set(hash.slice(1), page);
      else if (hash) assert.ok(read(target).includes(` id="${decodeURIComponent(hash.slice(1))}"`), `${page} links to ${link}`);
    }
    // Only a test of a recording, which a command makes, has no button.
    for (const [, block, code] of read(page).matchAll(/<div class="block"( data-language[^>]*)>(.*?)<\/div>/gs)) {
      assert.ok(block.includes("data-open") || code.includes(".replay"), `${page} has no button for ${code}`);
    }
  }
  const { examples } = JSON.parse(read("playground/library.json"));
  const described = fs.readFileSync(path.join(checkout, "stubs/gamehost.json"), "utf8").replace(/"game:/g, '"game.');
  let count = 0;
  for (const [fragment, page] of fragments) {
    const [, kind, value] = /^(\w+)=(.*)/.exec(fragment);
    // The games of these two kinds have tests of their own.
    if (kind === "example") assert.ok(examples.some(({ origin }) => origin === value), `${page}: ${fragment}`);
    if (kind === "reference") assert.ok(described.includes(`"${value.replace(/\.(lua|rhai)$/, "")}"`), `${page}: ${fragment}`);
    if (kind !== "code") continue;
    const { files } = JSON.parse(inflateRawSync(Buffer.from(value, "base64url")));
    const bytesOf = ({ text, base64, library }) => text ?? (library ? fs.readFileSync(path.join(root, "playground/library", library)) : Buffer.from(base64, "base64"));
    const game = unpack(`${page.replace(/\W/g, "")}-${++count}`, Object.fromEntries(files.map((entry) => [entry.path, bytesOf(entry)])));
    gamehost("run", game, "--headless", "--ticks", "30");
    if (files.some(({ path }) => path.includes("_test."))) gamehost("test", game, "--update");
  }
  assert.ok(count > 100, `${count} games`);
});

test("a search finds a page, whose example opens with its assets in the language that was chosen", () => withPage(LAPTOP, async (page) => {
  await page.goto(`${site}/book/`);
  show("manual-home", await page.screenshot());
  await button(page, "Rhai").first().click();
  await page.getByLabel("Toggle Searchbar").click();
  await page.keyboard.type("Tiled level");
  await page.locator('#mdbook-searchresults a[href^="maps.html"]').first().click();
  const example = page.locator(".tabs", { hasText: "level.tmx" }).first();
  assert.equal(await button(example, "Rhai").getAttribute("aria-pressed"), "true");
  const tab = await pressed(page, example.getByRole("link", { name: "Open in the playground" }));
  for (const name of ["main.rhai", "level.tmx", "tiles.tsx", "tiles.png"]) await file(tab, name).waitFor();
  await shows(tab, "gfx::map");
}));

test("a function is found by its Rhai name or its last part, and its example opens", () => withPage(LAPTOP, async (page) => {
  for (const query of ["gfx::ellipse", "ellipse"]) {
    await page.goto(`${site}/book/?search=${query}`);
    await page.locator("#mdbook-searchresults a").first().click();
    await page.waitForURL(/reference\/shapes\.html.*#gfxellipse$/);
  }
  const tab = await pressed(page, page.locator("#gfxellipse ~ .tabs").first().getByRole("link"));
  await shows(tab, "gfx.ellipse");
}));

test("a chapter of the course fits a phone, and opens with its sprites", () => withPage(PHONE, async (page) => {
  await page.goto(`${site}/book/course/08-sprites.html`);
  assert.equal(await page.locator("#mdbook-content").evaluate((content) => content.scrollWidth - content.clientWidth), 0);
  show("manual-phone", await page.screenshot());
  const tab = await pressed(page, page.getByRole("link", { name: "Open the finished chapter" }).first());
  await gameShows(tab, 0xc9eeff);
}));

test("each template packs for the web as it is made, and plays there as it does here", () => withPage({}, async (page) => {
  for (const template of ["platformer", "top-down", "party"]) {
    for (const language of ["lua", "rhai"]) {
      const name = `${template}-${language}`;
      gamehost("new", name, "--template", template, "--lang", language);
      await open(page, `${packFile(name)}?control&seed=5`);
      const { world } = await call(page, "step", { ticks: 60 });
      assert.deepEqual(world, JSON.parse(gamehost("run", name, "--headless", "--ticks", "60", "--seed", "5", "--print-world")));
    }
  }
}));

test("the course's code can be typed into the playground key by key, and a file's name with its ending", () => withPage(LAPTOP, async (page) => {
  const bare = (code) => code.replace(/\s+/g, "");
  const typed = async () => bare((await page.locator(".cm-line").allTextContents()).join(""));
  for (const language of ["lua", "rhai"]) {
    const listing = fs.readFileSync(path.join(checkout, `docs/course/so-far/09.${language}`), "utf8");
    const [code] = /^\w+ start_music[^]*?^(end|\})$/m.exec(listing);
    await openEditor(page, `#example=scripts/bouncing_ball.${language}`);
    await button(page, "Pause").click();
    await replaceCode(page, "\n");
    await page.keyboard.type(code.replace(/^ +/gm, ""));
    assert.equal(await typed(), bare(code));
  }
  await replaceCode(page, "fn old() {\n    1\n}");
  for (const key of ["Control+Home", "Shift+End"]) await page.keyboard.press(key);
  await page.keyboard.type("fn play() {");
  assert.equal(await typed(), "fnplay(){1}");

  await button(page, "New file").click();
  await button(page, "Picture").click();
  await page.keyboard.type("sub.png\n");
  await file(page, "sub.png").waitFor();
}));

test("a template opens in the playground in one language, with its test and an id of its own", () => withPage(LAPTOP, async (page) => {
  await openEditor(page);
  await button(page, "Projects").click();
  await page.getByRole("region", { name: "Templates" }).getByText("Party").click();
  await shows(page, "Splat");
  const files = Object.entries(await scripts(page));
  assert.deepEqual(files.map(([name]) => path.basename(name)).sort(), ["main.lua", "main_test.lua"]);
  assert.match(files.find(([name]) => name.endsWith("main.lua"))[1], /id = "party-\w{8}"/);
}));
