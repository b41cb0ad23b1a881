// What each release stored in a browser, kept in `tests/releases`, in Chromium. A failure here is a break in compatibility:
// mend gamehost, and leave the files as they are. `projects.test.js` has the playground's version 1.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import { zipSync } from "fflate";

import { button, call, close, open as openPage, packFile, until, withPage } from "./browser.js";
import { choose, downloaded, HOME, LAPTOP, open, prints } from "./playground.js";
import { checkout } from "./support.js";

after(close);

const RELEASES = path.join(checkout, "tests/releases");
const pathOf = (release, name) => path.join(RELEASES, release, "browser", name);
const bytesOf = (release, name) => fs.readFileSync(pathOf(release, name));

/** Each release that has this file, with its JSON. */
function having(name) {
  const releases = fs.readdirSync(RELEASES).filter((release) => fs.existsSync(pathOf(release, name)));
  assert.ok(releases.length > 0, `no release has ${name}`);
  return releases.map((release) => [release, JSON.parse(bytesOf(release, name))]);
}

/** Fills localStorage and IndexedDB, from a page that uses neither. Bytes are written as `{ base64 }`. */
async function restore(page, { storage, databases = [] }) {
  await page.goto(`${HOME}playground.css`);
  await page.evaluate(async ([storage, databases]) => {
    Object.assign(localStorage, storage);
    for (const { name, version, stores } of databases) {
      const request = indexedDB.open(name, version);
      request.onupgradeneeded = () => {
        for (const { name, keyPath, entries } of stores) {
          const store = request.result.createObjectStore(name, { keyPath });
          for (const [key, value] of entries) {
            const stored = value.base64 === undefined ? value : Uint8Array.from(atob(value.base64), (byte) => byte.charCodeAt(0));
            store.put(stored, keyPath ? undefined : key);
          }
        }
      };
      await new Promise((onsuccess, onerror) => Object.assign(request, { onsuccess, onerror }));
      request.result.close();
    }
  }, [storage, databases]);
}

const keptBy = async (page) => (await call(page, "seek", { tick: 0 })).world.kept;

/** Does something in the Saves dialog that starts the game again, and gives the saves that it then has. */
async function keptAfter(page, action) {
  // The page sets it again once the game has started.
  await page.evaluate(() => delete window.gamehost);
  await button(page, "Saves").click();
  await action();
  await page.waitForFunction(() => window.gamehost);
  return keptBy(page);
}

for (const language of ["lua", "rhai"]) {
  for (const [release, stored] of having(`saves-${language}.json`)) {
    const address = `${packFile(path.join(RELEASES, release, `game.${language}`))}?control`;

    test(`what a page of ${release} saved in ${language} is read`, () => withPage({}, async (page) => {
      await restore(page, stored);
      await openPage(page, address);
      assert.deepEqual(await keptBy(page), stored.kept);
      assert.deepEqual(await page.evaluate(() => ({ ...localStorage })), stored.storage);
      if (stored.copy) assert.deepEqual(await keptAfter(page, () => button(page.getByRole("listitem"), "Use").click()), stored.copy);
      if (!stored.settings) return;
      // Only a game that is played by hand is told of the pause menu's settings, which this one prints.
      await openPage(page, address.replace("?control", ""));
      await until(page, () => stored.settings.every((line) => page.lines.includes(line)));
    }));

    if (!stored.download) continue;
    test(`saves that a player of ${release} downloaded in ${language} are loaded`, () => withPage({}, async (page) => {
      await openPage(page, address);
      const { file, kept } = stored.download;
      assert.deepEqual(await keptAfter(page, () => choose(page, "Load saves…", pathOf(release, file))), kept);
    }));
  }
}

/** The SHA-256 of each file that the button downloads. */
async function hashes(page, target) {
  const files = Object.entries(await downloaded(page, target));
  return Object.fromEntries(files.map(([name, bytes]) => [name, createHash("sha256").update(bytes).digest("hex")]));
}

const title = (page, name) => page.getByRole("heading", { name, level: 1, exact: true }).waitFor();

for (const [release, stored] of having("playground.json").filter(([, { databases }]) => databases)) {
  test(`the projects of ${release} open whole, with their versions and saves`, () => withPage(LAPTOP, async (page) => {
    await restore(page, stored);
    await open(page);
    await title(page, stored.last);
    await button(page, "Projects").click();
    await page.locator(".rows b").first().waitFor();
    assert.deepEqual((await page.locator(".rows b").allTextContents()).sort(), stored.projects.map(({ name }) => name).sort());

    for (const { name, fragment, files, versions, printed } of stored.projects) {
      // Afresh, since a game that has run has written its saves again.
      await withPage(LAPTOP, async (page) => {
        await restore(page, stored);
        await open(page, fragment);
        await title(page, name);
        await prints(page).getByText(printed).waitFor();
        assert.deepEqual(await hashes(page), files);
        await button(page, "Versions").click();
        await button(page, "Download it").first().waitFor();
        const found = [];
        for (const version of await button(page, "Download it").all()) found.push(await hashes(page, version));
        assert.deepEqual(found, versions);
      });
    }
  }));

  test(`the links, downloads and exports of ${release} open whole`, () => withPage(LAPTOP, async (page) => {
    for (const { name, link, files, download, pack, packed } of stored.projects) {
      await page.goto("about:blank");
      await page.goto(HOME + link);
      await page.getByText("See the code").click();
      await title(page, name);
      assert.deepEqual(await hashes(page), files);

      // An export's other files are the runtime's.
      const zips = [["Whole", bytesOf(release, download), files], ["Packed", zipSync({ "game.pack": bytesOf(release, pack) }), packed]];
      for (const [kind, bytes, expected] of zips) {
        await button(page, "Projects").click();
        await choose(page, "Open a zip", { [`${kind}.zip`]: bytes });
        await title(page, kind);
        assert.deepEqual(await hashes(page), expected);
      }
    }
  }));
}
