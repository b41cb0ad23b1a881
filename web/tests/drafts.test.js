// That the playground keeps an author's work, in Chromium.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import { deflateSync, strFromU8, strToU8, unzipSync } from "fflate";

import { button, close, downloadBy, fillStorage, otherOrigin, PHONE, SAFARI, site, turnStorageOff, until, withPage } from "./browser.js";
import { LAPTOP, open, prints, replaceCode } from "./playground.js";
import { checkout, show, write } from "./support.js";

after(close);

const BALL = "scripts/bouncing_ball.lua";
const KEY = `gamehost-playground:${BALL}`;
const shows = (page, words) => page.locator(".cm-content").getByText(words).waitFor();
const storedText = (page, key = KEY) => page.evaluate((key) => localStorage.getItem(key), key);
const linkTo = (project) => `#code=${Buffer.from(deflateSync(strToU8(JSON.stringify(project)))).toString("base64url")}`;

async function typeAt(page, place, text) {
  await page.locator(".cm-content").click();
  await page.keyboard.press(`Control+${place}`);
  await page.keyboard.insertText(text);
}
const comment = (page, words) => typeAt(page, "Home", `-- ${words}\n`);

async function addFile(page, name, text) {
  page.once("dialog", (dialog) => dialog.accept(name));
  await button(page, "Add a module").click();
  await page.getByRole("tab", { name, selected: true }).waitFor();
  await replaceCode(page, text);
}

async function scripts(page, name = "Download") {
  const files = Object.entries(unzipSync((await downloadBy(page, button(page, name))).bytes));
  return Object.fromEntries(files.filter(([name]) => /\.(lua|rhai)$/.test(name)).map(([name, bytes]) => [name, strFromU8(bytes)]));
}

async function newTab(page, script, game = BALL) {
  const tab = await page.context().newPage();
  if (script) await tab.addInitScript(script);
  await open(tab, `#${game}`);
  return tab;
}

/** For `addInitScript`. */
function missEvents() {
  window.addEventListener("storage", (event) => event.stopImmediatePropagation());
}

for (const [language, mark] of [["lua", "--"], ["rhai", "//"]]) {
  const [game, main] = [`scripts/bouncing_ball.${language}`, `bouncing_ball.${language}`];

  test(`two tabs on one game in ${language} show each other's work`, () => withPage(LAPTOP, async (page) => {
    await open(page, `#${game}`);
    const second = await newTab(page, null, game);
    await addFile(page, `helpers.${language}`, `${mark} helper`);
    await second.getByRole("tab", { name: "helpers" }).waitFor();
    await typeAt(second, "Home", `${mark} second\n`);
    await page.getByRole("tab", { name: main }).click();
    await shows(page, `${mark} second`);
    await typeAt(page, "End", `${mark} first`);
    // The editor draws only the lines in view.
    await second.keyboard.press("Control+End");
    await shows(second, `${mark} first`);
    await second.keyboard.press("Control+z");
    await page.locator(".cm-content").getByText(`${mark} second`).waitFor({ state: "detached" });

    const kept = await scripts(await newTab(page, null, game));
    const original = fs.readFileSync(path.join(checkout, game), "utf8");
    assert.deepEqual(kept, { [main]: `${original}${mark} first`, [`helpers.${language}`]: `${mark} helper` });
  }));

  test(`a tab that missed another's change to the same file in ${language} keeps both`, () => withPage(LAPTOP, async (page) => {
    await open(page, `#${game}`);
    const asleep = await newTab(page, missEvents, game);
    await typeAt(page, "Home", `${mark} first\n`);
    await addFile(page, `helpers.${language}`, `${mark} helper`);
    await until(asleep, async () => (await storedText(asleep, `gamehost-playground:${game}`))?.includes(`${mark} helper`));
    await typeAt(asleep, "Home", `${mark} second\n`);
    const copy = `bouncing_ball-other-tab.${language}`;
    await asleep.getByText(`Its version is now ${copy}`).waitFor();
    show("playground-two-tabs", await asleep.screenshot());
    await page.getByRole("tab", { name: copy }).waitFor();
    const firstLines = Object.entries(await scripts(page)).map(([name, text]) => [name, text.split("\n")[0]]);
    assert.deepEqual(Object.fromEntries(firstLines), { [main]: `${mark} second`, [copy]: `${mark} first`, [`helpers.${language}`]: `${mark} helper` });
  }));
}

test("a write that crosses another tab's loses neither", () => withPage(LAPTOP, async (page) => {
  await open(page, `#${BALL}`);
  await addFile(page, "helpers.lua", "-- old");
  const late = await newTab(page, missEvents);
  // Until its own write, this tab's view of localStorage is behind.
  await late.evaluate((key) => {
    const { getItem, setItem } = Storage.prototype;
    const old = localStorage.getItem(key);
    Storage.prototype.getItem = () => old;
    Storage.prototype.setItem = (...pair) => Object.assign(Storage.prototype, { getItem, setItem }).setItem.apply(localStorage, pair);
  }, KEY);
  await replaceCode(page, "-- new");
  await comment(late, "late");
  await until(page, async () => /-- late.*-- new/.test(await storedText(page)));
  assert.deepEqual(Object.keys(await scripts(page)), ["bouncing_ball.lua", "helpers.lua"]);
}));

test("Revert asks, offers a download, and reaches the other tab", () => withPage(LAPTOP, async (page) => {
  await open(page, `#${BALL}`);
  const second = await newTab(page);
  await comment(page, "mine");
  await shows(second, "-- mine");
  await button(page, "Revert").click();
  assert.match((await scripts(page, "Download first"))["bouncing_ball.lua"], /-- mine/);
  await page.keyboard.press("Escape");
  assert.match(await storedText(page), /-- mine/);
  await button(page, "Revert").click();
  await button(page, "Throw them away").click();
  await second.getByText("reverted in another tab").waitFor();
  for (const tab of [page, second]) assert.doesNotMatch((await scripts(tab))["bouncing_ball.lua"], /-- mine/);
  assert.equal(await storedText(page), null);
}));

for (const [state, options] of [["full", LAPTOP], ["turned off", PHONE]]) {
  test(`with storage ${state}, every way of leaving asks first`, () => withPage(options, async (page) => {
    if (state !== "full") await page.addInitScript(turnStorageOff);
    await open(page, "#examples/timers.lua");
    await page.getByRole("combobox").selectOption(BALL);
    await page.getByRole("tab", { name: "bouncing_ball.lua" }).waitFor();
    if (state === "full") await fillStorage(page);
    await comment(page, "mine");
    await page.getByRole("alert").getByText("not keeping your changes").waitFor();
    show(`playground-unkept-${state}`, await page.screenshot());

    const link = linkTo({ origin: BALL, scripts: { "bouncing_ball.lua": "-- sent" } });
    for (const leave of [() => page.goBack(), () => page.getByRole("combobox").selectOption("scripts/pong.lua"), () => page.goto(`${site}/playground/${link}`)]) {
      await leave();
      assert.match((await scripts(page, "Download first"))["bouncing_ball.lua"], /-- mine/);
      show(`playground-question-${state}`, await page.screenshot());
      await button(page, "Cancel").click();
      await page.waitForURL(`**/#${BALL}`);
      assert.equal(await page.getByRole("combobox").inputValue(), BALL);
    }
    const [question] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
    assert.equal(question.type(), "beforeunload");
    await question.dismiss();
    await shows(page, "-- mine");

    await page.getByRole("combobox").selectOption("scripts/pong.lua");
    await button(page, "Open it anyway").click();
    await page.getByRole("tab", { name: "pong.lua" }).waitFor();
    assert.equal(await page.getByRole("alert").isVisible(), false);
  }));
}

test("work is kept once there is room, and after storage is cleared, and then nothing asks", () => withPage(LAPTOP, async (page) => {
  await open(page, `#${BALL}`);
  await fillStorage(page);
  await comment(page, "mine");
  await page.getByRole("alert").waitFor();
  const other = await page.context().newPage();
  await other.goto(`${site}/playground/playground.css`);
  for (let turn = 0; turn < 2; turn++) {
    await other.evaluate(() => localStorage.clear());
    await until(other, async () => (await storedText(other))?.includes("-- mine"));
  }
  await page.getByRole("alert").waitFor({ state: "hidden" });
  page.on("dialog", (dialog) => assert.fail(dialog.type()));
  await page.reload();
  await shows(page, "-- mine");
}));

for (const [what, text, words] of [
  ["is cut short", '{"origin":"scripts/bouncing_ball.lua","scripts":{"bouncing_ball.lua":"-- a week of w', "cut short"],
  ["has a newer version", JSON.stringify({ version: 2, origin: BALL, scripts: { "bouncing_ball.lua": "-- later" } }), "newer playground"],
]) {
  test(`stored text that ${what} is never replaced`, () => withPage(LAPTOP, async (page) => {
    const early = await newTab(page);
    await comment(early, "before");
    await page.goto(`${site}/playground/playground.css`);
    await page.evaluate(([key, text]) => localStorage.setItem(key, text), [KEY, text]);
    await early.getByRole("alert").getByText(words).waitFor();
    await early.close();

    await open(page, `#${BALL}`);
    await page.getByRole("alert").getByText(words).waitFor();
    show("playground-unreadable", await page.screenshot());
    assert.equal((await downloadBy(page, button(page, "Download it"))).bytes.toString(), text);
    await comment(page, "after");
    await page.reload();
    for (const words of ["-- before", "-- after"]) await shows(page, words);
    await button(page, "Revert").click();
    await button(page, "Throw them away").click();
    await page.locator(".cm-content").getByText("-- after").waitFor({ state: "detached" });
    assert.equal(await storedText(page), text);
  }));
}

test("an edited link, and work whose example has gone, are in the list", () => withPage(LAPTOP, async (page) => {
  const game = "function init() print('running') return {} end function tick(w) return w end function draw() end";
  await open(page, linkTo({ origin: BALL, scripts: { "bouncing_ball.lua": game } }));
  await comment(page, "mine");
  await page.evaluate((project) => localStorage.setItem("gamehost-playground:examples/gone.lua", project), JSON.stringify({ origin: "examples/gone.lua", scripts: { "gone.lua": game } }));
  await page.getByRole("combobox").selectOption("scripts/pong.lua");
  await page.getByRole("combobox").selectOption({ label: "2. Gone (Lua)" });
  await page.getByRole("tab", { name: "gone.lua" }).waitFor();
  await prints(page).getByText("running").waitFor();
  await page.getByRole("combobox").selectOption({ label: "1. Bouncing ball (Lua), from a link" });
  await shows(page, "-- mine");

  await page.goto(`${site}/playground/${linkTo({ version: 2, origin: BALL, scripts: { "bouncing_ball.lua": game } })}`);
  await page.getByText("newer playground").waitFor();
  await shows(page, "-- mine");
}));

test("opening another game runs on_quit", () => withPage(LAPTOP, async (page) => {
  const link = linkTo({ origin: BALL, scripts: { "bouncing_ball.lua": `config = { id = "quitter" } function on_quit() save.write("word", "bye") end
    function init() print("read " .. save.read("word", "nothing")) return {} end function tick(w) return w end function draw() end` } });
  await open(page, link);
  await prints(page).getByText("read nothing").waitFor();
  await page.getByRole("combobox").selectOption("scripts/pong.lua");
  await page.getByRole("tab", { name: "pong.lua" }).waitFor();
  await page.goBack();
  await prints(page).getByText("read bye").waitFor();
}));

test("in Safari's iframe, an author is told that their work may not last", () => withPage({ ...LAPTOP, ...SAFARI }, async (page) => {
  write("class.html", `<iframe src="${otherOrigin}/playground/" width="1200" height="700"></iframe>`);
  await page.goto(`${site}/class.html`);
  await page.frameLocator("iframe").locator(".cm-line").first().click();
  await page.keyboard.insertText(" mine");
  await page.frameLocator("iframe").getByRole("alert").getByText("may erase your work when it closes").waitFor();
}));

test("the last release's projects and links open whole", () => withPage(LAPTOP, async (page) => {
  const { storage, projects } = JSON.parse(fs.readFileSync(path.join(checkout, "tests/releases/0.2.0/browser/playground.json"), "utf8"));
  for (const project of projects) {
    await page.goto("about:blank");
    await open(page, project.link);
    assert.deepEqual(await scripts(page), project.scripts);
  }
  await page.goto(`${site}/playground/playground.css`);
  await page.evaluate((storage) => Object.assign(localStorage, storage), storage);
  await open(page);
  assert.deepEqual(await scripts(page), projects.at(-1).scripts);
  for (const project of projects) {
    await page.goto("about:blank");
    await open(page, project.fragment);
    assert.deepEqual(await scripts(page), project.scripts);
  }
  assert.deepEqual(await page.evaluate(() => ({ ...localStorage })), storage);
}));
