// That the playground keeps an author's work, in Chromium.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import { button, close, downloadBy, otherOrigin, SAFARI, site, turnStorageOff, until, withPage } from "./browser.js";
import {
  answer, choose, downloaded, file, HOME, LAPTOP, linkOf, linkTo, newFile, newProject, open, PHONE, plainPng, prints, question, replaceCode, running, saved,
  scripts, shows, typeAt,
} from "./playground.js";
import { checkout, show, write } from "./support.js";

after(close);

const BALL = "scripts/bouncing_ball.lua";
const GAME = "function init() print('running') return {} end function tick(w) return w end function draw() end";

const comment = (page, words) => typeAt(page, "Home", `-- ${words}\n`);
const row = (page, name) => page.getByRole("listitem", { name, exact: true });
const title = (page, name) => page.getByRole("heading", { name, level: 1, exact: true }).waitFor();
const closeDialog = (page) => page.keyboard.press("Escape");

async function listed(page) {
  await button(page, "Projects").click();
  await page.locator(".projects").getByText(/None yet|Lua ·|Rhai ·|cannot be opened|storage/).first().waitFor();
  return page.locator(".rows b").allTextContents();
}

async function sameInNewTab(page, script) {
  await saved(page);
  const tab = await page.context().newPage();
  if (script) await tab.addInitScript(script);
  await open(tab, new URL(page.url()).hash);
  return tab;
}

/** For `addInitScript`. */
function missEvents() {
  BroadcastChannel.prototype.addEventListener = () => undefined;
  addEventListener("visibilitychange", (event) => event.stopImmediatePropagation(), { capture: true });
}

async function setQuota(page, quotaSize) {
  page.session ??= await page.context().newCDPSession(page);
  await page.session.send("Storage.overrideQuotaForOrigin", { origin: site, quotaSize });
}

test("projects are made, named, copied and deleted, and an example is left as it was", () => withPage(LAPTOP, async (page) => {
  await open(page);
  assert.deepEqual(await listed(page), []);
  await page.locator('[data-origin="scripts/pong.lua"]').click();
  await title(page, "Pong");
  await comment(page, "mine");
  await newProject(page, 'A "quoted" <b>name</b> \\', "Rhai");
  await page.getByTitle("Rename the project").click();
  await answer(page, "Fox", "Rename");
  assert.deepEqual(await listed(page), ["Fox", "Pong"]);
  await button(row(page, "Pong"), "Make a copy").click();
  await button(row(page, "Copy of Pong"), "Rename").click();
  await answer(page, "Tennis", "Rename");
  await row(page, "Tennis").waitFor();
  show("playground-projects", await page.screenshot());
  await button(row(page, "Pong"), "Delete").click();
  assert.match((await scripts(page, button(page, "Download first")))["main.lua"], /^-- mine/);
  await button(question(page), "Delete").click();
  await row(page, "Pong").waitFor({ state: "detached" });
  await button(row(page, "Fox"), "Delete").click();
  await button(question(page), "Delete").click();
  await row(page, "Fox").waitFor({ state: "detached" });

  await page.reload();
  await title(page, "Tennis");
  await shows(page, "-- mine");
  assert.deepEqual(await listed(page), ["Tennis"]);
  await button(page, "Lua").click();
  await page.locator('[data-origin="scripts/pong.lua"]').click();
  await title(page, "Pong");
  assert.deepEqual(await scripts(page), { "main.lua": fs.readFileSync(path.join(checkout, "scripts/pong.lua"), "utf8") });
}));

test("an earlier version can be gone back to, and so can the one that it replaced", () => withPage(LAPTOP, async (page) => {
  await open(page);
  const original = await scripts(page);
  await comment(page, "first");
  await newFile(page, "lib/words.lua", "return 'kept'");
  await button(page, "Delete the file").click();
  await button(question(page), "Delete").click();
  await comment(page, "second");
  const before = await scripts(page);
  await replaceCode(page, "oops");
  await saved(page);
  await page.reload();

  const goBack = async (version) => {
    await button(page, "Versions").click();
    await button(version(page.getByRole("list", { name: "Versions" }).getByRole("listitem")), "Go back").click();
    await page.getByRole("dialog").waitFor({ state: "detached" });
    return scripts(page);
  };
  assert.deepEqual(await goBack((rows) => rows.first()), before);
  assert.equal((await goBack((rows) => rows.filter({ hasText: "With lib/words.lua" }).first()))["lib/words.lua"], "return 'kept'");
  assert.deepEqual(await goBack((rows) => rows.last()), original);
  await button(page, "Versions").click();
  await page.getByText("With lib/words.lua").first().waitFor();
  show("playground-versions", await page.screenshot());
  await closeDialog(page);
  assert.equal((await goBack((rows) => rows.first()))["lib/words.lua"], "return 'kept'");
}));

test("versions thin out, keep the first, and leave no file behind", () => withPage(LAPTOP, async (page) => {
  await open(page, linkOf({ "main.lua": GAME }));
  await button(page, "Pause").click();
  await typeAt(page, "End", " --");
  for (let turn = 0; turn < 55; turn++) {
    await page.keyboard.insertText("ab");
    await page.keyboard.press("Control+s");
  }
  await saved(page);
  const counts = () => page.evaluate(async () => {
    const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await result(indexedDB.open("gamehost-playground"));
    return Promise.all(["projects", "versions", "contents"].map((name) => result(database.transaction(name).objectStore(name).count())));
  });
  assert.deepEqual(await counts(), [1, 50, 50]);
  await button(page, "Versions").click();
  assert.deepEqual(await scripts(page, button(page, "Download it").last()), { "main.lua": GAME });
  await button(page, "Delete it").last().click();
  await button(question(page), "Delete").click();
  await until(page, async () => String(await counts()) === "1,49,49");
  await closeDialog(page);
  await button(page, "Projects").click();
  await button(row(page, "Sent"), "Delete").click();
  await button(question(page), "Delete").click();
  await page.getByText("None yet").waitFor();
  assert.deepEqual(await counts(), [0, 0, 0]);
}));

for (const [language, mark] of [["lua", "--"], ["rhai", "//"]]) {
  const [game, main] = [`scripts/bouncing_ball.${language}`, `main.${language}`];

  test(`two tabs on one project in ${language} show each other's work`, () => withPage(LAPTOP, async (page) => {
    await open(page, `#example=${game}`);
    await page.keyboard.press("Control+s");
    const second = await sameInNewTab(page);
    await newFile(page, `helpers.${language}`, `${mark} helper`);
    await file(second, `helpers.${language}`).waitFor();
    await typeAt(second, "Home", `${mark} second\n`);
    await file(page, main).click();
    await shows(page, `${mark} second`);
    await typeAt(page, "End", `${mark} first`);
    // The editor draws only the lines in view.
    await second.keyboard.press("Control+End");
    await shows(second, `${mark} first`);
    await second.keyboard.press("Control+z");
    await page.keyboard.press("Control+Home");
    await page.locator(".cm-content").getByText(`${mark} second`).waitFor({ state: "detached" });

    const original = fs.readFileSync(path.join(checkout, game), "utf8");
    assert.deepEqual(await scripts(await sameInNewTab(page)), { [main]: `${original}${mark} first`, [`helpers.${language}`]: `${mark} helper` });
  }));
}

test("a tab that missed another's changes loses neither's", () => withPage(LAPTOP, async (page) => {
  await open(page, linkOf({ "main.lua": GAME, "edited.lua": "-- old", "unwanted.lua": "-- old" }));
  await page.keyboard.press("Control+s");
  const asleep = await sameInNewTab(page, missEvents);
  await comment(page, "first");
  await newFile(page, "helpers.lua", "-- helper");
  for (const name of ["edited.lua", "unwanted.lua"]) {
    await file(page, name).click();
    await button(page, "Delete the file").click();
    await button(question(page), "Delete").click();
  }
  await saved(page);
  // Both of its changes come before it hears of anything.
  await asleep.evaluate(() => {
    const { transaction } = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = () => { throw new Error("asleep"); };
    window.wake = () => (IDBDatabase.prototype.transaction = transaction);
  });
  await comment(asleep, "second");
  await file(asleep, "edited.lua").click();
  await comment(asleep, "new");
  await button(asleep, "Try again").evaluate((retry) => {
    window.wake();
    retry.click();
  });
  await asleep.getByText("Its version is now main-other-tab.lua").waitFor();
  await file(page, "main-other-tab.lua").waitFor();
  const firstLines = Object.entries(await scripts(page)).map(([name, text]) => [name, text.split("\n")[0]]);
  assert.deepEqual(Object.fromEntries(firstLines), { "main.lua": "-- second", "main-other-tab.lua": "-- first", "helpers.lua": "-- helper", "edited.lua": "-- new" });
}));

test("a deleted project takes its own saves with it, and leaves those of others and of its link", () => withPage(LAPTOP, async (page) => {
  const saver = `function init() save.write("word", 1) print("wrote") return {} end function on_quit() save.write("last", 1) end
    function tick(w) return w end function draw() end`;
  const spaces = () => page.evaluate(async () => {
    const names = [Object.keys(localStorage), (await indexedDB.databases()).map(({ name }) => name)];
    return names.map((names) => new Set(names.flatMap((name) => /@[^:]+/.exec(name) ?? [])).size).join();
  });
  await open(page, linkOf({ "main.lua": saver }));
  await comment(page, "mine");
  for (const name of ["Closed", "Open"]) {
    await newProject(page, name);
    await replaceCode(page, saver);
    await button(page, "Restart").click();
    await prints(page).getByText("wrote").first().waitFor();
    await saved(page);
  }
  await until(page, async () => (await spaces()) === "3,3");

  await button(page, "Projects").click();
  for (const [name, left] of [["Sent", "3,3"], ["Closed", "2,2"], ["Open", "1,1"]]) {
    await button(row(page, name), "Delete").click();
    await button(question(page), "Delete").click();
    await row(page, name).waitFor({ state: "detached" });
    await until(page, async () => (await spaces()) === left);
  }
}));

test("a project that another tab deletes, or the browser clears, can be kept", () => withPage(LAPTOP, async (page) => {
  await open(page);
  await comment(page, "mine");
  const second = await sameInNewTab(page);
  await button(second, "Projects").click();
  await button(row(second, "Bouncing ball"), "Delete").click();
  await button(question(second), "Delete").click();
  await button(page, "Keep it").click();
  await row(second, "Bouncing ball").waitFor();
  await second.close();

  await (await page.context().newCDPSession(page)).send("Storage.clearDataForOrigin", { origin: site, storageTypes: "all" });
  await comment(page, "more");
  await saved(page);
  await page.reload();
  assert.match((await scripts(page))["main.lua"], /^-- more\n-- mine/);
}));

for (const [state, options] of [["full", LAPTOP], ["turned off", PHONE]]) {
  test(`with storage ${state}, every way of leaving asks first`, () => withPage(options, async (page) => {
    if (state !== "full") await page.addInitScript(turnStorageOff);
    else await setQuota(page, 1);
    await open(page, "#example=examples/timers.lua");
    await page.goto(`${HOME}#example=${BALL}`);
    await title(page, "Bouncing ball");
    await comment(page, "mine");
    await page.getByRole("alert").getByText(new RegExp(`not being kept: this browser's storage is ${state}`)).waitFor();
    show(`playground-unkept-${state}`, await page.screenshot());

    const address = page.url();
    const byDialog = (action) => async () => {
      await button(page, "Projects").click();
      await action();
    };
    const ways = [
      () => page.goBack(),
      () => page.goto(HOME + linkOf({ "main.lua": GAME }, "Sent", "play")),
      byDialog(() => page.locator('[data-origin="scripts/pong.lua"]').click()),
      byDialog(() => button(page, "New project").click().then(() => answer(page, "Other", "Make it"))),
    ];
    for (const leave of ways) {
      await leave();
      assert.match((await scripts(page, button(page, "Download first")))["main.lua"], /-- mine/);
      show(`playground-question-${state}`, await page.screenshot());
      await button(page, "Cancel").click();
      await page.waitForURL(address);
      await closeDialog(page);
    }
    const [asked] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
    assert.equal(asked.type(), "beforeunload");
    await asked.dismiss();
    await shows(page, "-- mine");

    await ways[2]();
    await button(page, "Open it anyway").click();
    await title(page, "Pong");
    assert.equal(await page.locator(".risk").count(), 0);
  }));
}

test("a file that does not fit leaves the stored project whole, can be deleted again, and is kept once there is room", () => withPage(LAPTOP, async (page) => {
  await setQuota(page, 1_000_000);
  await open(page);
  await comment(page, "mine");
  await saved(page);
  const noise = Array.from({ length: 200_000 }, () => Math.random()).join("\n");
  await choose(page, "Add files", { "noise.txt": noise });
  await page.getByRole("alert").getByText("storage is full").waitFor();
  const other = await page.context().newPage();
  await open(other, new URL(page.url()).hash);
  assert.deepEqual(Object.keys(await downloaded(other)), ["main.lua"]);
  await shows(other, "-- mine");
  await other.close();

  await button(page, "Delete the file").click();
  await question(page).getByText("may be lost").waitFor();
  await button(question(page), "Delete").click();
  await saved(page);
  await choose(page, "Add files", { "noise.txt": noise });
  await page.getByRole("alert").getByText("storage is full").waitFor();
  await button(page, "Versions").click();
  await button(page, "Go back").last().click();
  await question(page).getByText("may be lost").waitFor();
  await button(page, "Cancel").click();
  await closeDialog(page);

  await setQuota(page, 1e9);
  await until(page, async () => {
    await page.keyboard.press("Control+s");
    return (await page.locator(".risk").count()) === 0;
  });
  await saved(page);
  page.on("dialog", (dialog) => assert.fail(dialog.type()));
  await page.reload();
  assert.equal(String(Buffer.from((await downloaded(page))["noise.txt"])), noise);
}));

test("opening another game runs on_quit, and a project keeps its saves through a new name", () => withPage(LAPTOP, async (page) => {
  await open(page, linkOf({ "main.lua": `function on_quit() save.write("word", "bye") end
    function init() print("read " .. save.read("word", "nothing")) return {} end function tick(w) return w end function draw() end` }));
  await prints(page).getByText("read nothing").waitFor();
  await page.getByTitle("Rename the project").click();
  await answer(page, "Quitter", "Rename");
  await page.goto(`${HOME}#example=scripts/pong.lua`);
  await title(page, "Pong");
  await page.goBack();
  await prints(page).getByText("read bye").waitFor();
}));

test("a question does not outlive its project", () => withPage(LAPTOP, async (page) => {
  await open(page, "#example=scripts/pong.lua");
  await open(page, linkOf({ "main.lua": GAME, "other.lua": "" }));
  await file(page, "other.lua").click();
  await button(page, "Delete the file").click();
  await page.goBack();
  await title(page, "Pong");
  assert.equal(await question(page).count(), 0);
}));

test("in Safari's iframe, an author is told that their work may not last", () => withPage({ ...LAPTOP, ...SAFARI }, async (page) => {
  write("class.html", `<iframe src="${otherOrigin}/playground/" width="1200" height="700"></iframe>`);
  await page.goto(`${site}/class.html`);
  await page.frameLocator("iframe").locator(".cm-line").first().click();
  await page.keyboard.insertText(" mine");
  await page.frameLocator("iframe").getByRole("alert").getByText("may erase your work when it closes").waitFor();
}));

test("a project's address in another browser says what to send instead", () => withPage(LAPTOP, async (page) => {
  await page.goto(`${HOME}#project=nowhere`);
  await page.getByRole("alert").getByText("use Share").waitFor();
  await newProject(page, "Mine");
}));

async function storeAsVersion1(page, storage) {
  await page.goto(`${HOME}playground.css`);
  await page.evaluate((storage) => void Object.assign(localStorage, storage), storage);
}

test("the last release's projects and links open whole", () => withPage(LAPTOP, async (page) => {
  const { storage, projects } = JSON.parse(fs.readFileSync(path.join(checkout, "tests/releases/0.2.0/browser/playground.json"), "utf8"));
  // The first of each is its main file.
  const expected = ({ scripts }) => Object.fromEntries(Object.entries(scripts).map(([name, text], place) => [place === 0 ? name.replace(/\w+/, "main") : name, text]));
  for (const project of projects) {
    await page.goto("about:blank");
    await open(page, project.link);
    assert.deepEqual(await scripts(page), expected(project));
  }
  // An example had every asset that was beside it.
  assert.ok("assets/hero.png" in (await downloaded(page)));

  await storeAsVersion1(page, storage);
  await open(page);
  assert.deepEqual(await scripts(page), expected(projects.at(-1)));
  await comment(page, "newer");
  assert.deepEqual((await listed(page)).sort(), ["Bouncing ball", "Timers", "Timers, from a link"]);
  for (const project of projects.slice(0, 2)) {
    await page.goto("about:blank");
    await open(page, project.fragment);
    assert.deepEqual(await scripts(page), expected(project));
  }
  await button(page, "Projects").click();
  await button(row(page, "Timers"), "Delete").click();
  await button(question(page), "Delete").click();
  await row(page, "Timers").waitFor({ state: "detached" });
  await page.reload();
  assert.deepEqual((await listed(page)).sort(), ["Bouncing ball", "Timers, from a link"]);
  await row(page, "Timers, from a link").getByRole("button").first().click();
  await shows(page, "-- newer");
  const left = await page.evaluate(() => ({ ...localStorage }));
  assert.deepEqual(Object.fromEntries(Object.keys(storage).map((key) => [key, left[key]])), storage);
}));

test("the last release's saves come over, and so does work that is damaged or whose example has gone", () => withPage(LAPTOP, async (page) => {
  const damaged = '{"origin":"scripts/pong.lua","scripts":{"pong.lua":"-- a week of w';
  const reader = "function init() print('read', save.read('word', 'nothing')) save.write('word', 'old') return {} end function tick(w) return w end function draw() end";
  await storeAsVersion1(page, {
    "gamehost-playground:scripts/pong.lua": damaged,
    "gamehost-playground:examples/gone.lua": JSON.stringify({ origin: "examples/gone.lua", scripts: { "gone.lua": reader, "main.lua": "-- a module" } }),
  });
  await open(page, "#examples/gone.lua");
  assert.deepEqual(await scripts(page), { "main.lua": reader, "main_module.lua": "-- a module" });
  await page.waitForFunction(() => localStorage.getItem("gamehost:/data/gamehost/gone/word.save.json"));
  await button(page, "Projects").click();
  await row(page, "Pong").getByText("cut short").waitFor();
  assert.equal(String((await downloadBy(page, button(row(page, "Pong"), "Download"))).bytes), damaged);

  await page.goto(HOME + linkTo({ version: 3, name: "Later", files: [] }));
  await question(page).getByText("newer playground").waitFor();
}));

test("the last release's work opens where IndexedDB does not", () => withPage(LAPTOP, async (page) => {
  await page.addInitScript(() => (IDBFactory.prototype.open = () => { throw new DOMException("no", "SecurityError"); }));
  await storeAsVersion1(page, { [`gamehost-playground:${BALL}`]: JSON.stringify({ origin: BALL, scripts: { "bouncing_ball.lua": GAME } }) });
  await page.goto(`${HOME}#${BALL}`);
  await running(page);
  assert.deepEqual(await scripts(page), { "main.lua": GAME });
  await choose(page, "Add files", { "dot.png": plainPng(1, 1, [0, 0, 0, 255]) });
  await page.getByRole("alert").getByText("turned off").waitFor();
}));
