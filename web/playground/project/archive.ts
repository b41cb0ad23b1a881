// A project as a zip or a folder.

import { configure, Uint8ArrayReader, Uint8ArrayWriter, ZipReader, ZipWriter } from "@zip.js/zip.js/lib/zip-core-native.js";

import { randomName } from "../../page/browser";
import { editable, type Incoming, isClutter } from "./incoming";
import { checkSizes, flawOfPath, folderOf, isTest, kindOf, nameOf, PROJECT_BYTES, size, withMain } from "./paths";
import { type Bytes, Content, type Files, isMain, ownSavePlace, type Project, tidyName } from "./project";

configure({ useWebWorkers: false });

export async function toZip(files: Files): Promise<Bytes> {
  const zip = new ZipWriter(new Uint8ArrayWriter(), { dataDescriptor: false, extendedTimestamp: false });
  for (const [path, { bytes }] of files) await zip.add(path, new Uint8ArrayReader(bytes));
  return zip.close();
}

async function entriesOf(zip: Incoming): Promise<Incoming[]> {
  if (zip.size > PROJECT_BYTES) throw new Error(`it is ${size(zip.size)}, and a project can be ${size(PROJECT_BYTES)}`);
  const reader = new ZipReader(new Uint8ArrayReader((await zip.read()).bytes), { checkCrc32: true });
  const entries = await reader.getEntries().catch(() => Promise.reject(new Error("it is damaged, cut short or not a zip")));
  return entries.flatMap((entry) => {
    // PowerShell's zips have backslashes.
    const path = entry.filename.replaceAll("\\", "/").replace(/^\.\//, "").normalize();
    if (entry.directory || path.endsWith("/")) return [];
    const failure = entry.encrypted ? `${path} is locked with a password` : `${path} in it is damaged`;
    const read = async (): Promise<Content> =>
      new Content(await entry.getData(new Uint8ArrayWriter()).catch(() => Promise.reject(new Error(failure))));
    return [{ path, size: entry.uncompressedSize, read }];
  });
}

/** It may be an export, whose game is a zip inside it. */
export async function gameInZip(zip: Incoming): Promise<Incoming[]> {
  const entries = await entriesOf(zip);
  const pack = entries.some(({ path }) => isMain(nameOf(path))) ? undefined : entries.find(({ path }) => nameOf(path) === "game.pack");
  return pack ? entriesOf(pack) : entries;
}

/** The game is in the highest folder that has a main file, or else in the highest that has a script. */
function rootOf(paths: string[]): string {
  const mains = paths.filter((path) => isMain(nameOf(path)));
  const scripts = mains.length > 0 ? mains : paths.filter((path) => kindOf(path) === "script");
  const [root, ...others] = [...new Set(scripts.map(folderOf))].sort((a, b) => a.length - b.length);
  if (root === undefined) throw new Error("it has no Lua or Rhai script");
  const apart = others.find((other) => !other.startsWith(root));
  if (apart !== undefined) throw new Error(`it has games in both ${root} and ${apart}. Open the folder of one`);
  return root;
}

/** A game that was run by its script's name has no `main`, and is the one script with an `init`. */
function mainAmong(files: Files): string {
  const scripts = [...files].filter(([path]) => kindOf(path) === "script" && !path.includes("/") && !isTest(path));
  const named = scripts.filter(([path]) => isMain(path));
  const found = named.length > 0 ? named : scripts.filter(([, { text }]) => scripts.length === 1 || /\b(function|fn)\s+init\b/.test(text ?? ""));
  const [first, second] = found.map(([path]) => path);
  if (first === undefined) throw new Error("it has no main.lua or main.rhai");
  if (second !== undefined) throw new Error(`both ${first} and ${second} could be its main file. Leave only one, or name just one main`);
  return first;
}

export async function fromFolder(given: Incoming[], name: string): Promise<Project> {
  const entries = given.filter(({ path }) => !isClutter(path));
  const root = rootOf(entries.map(({ path }) => path));
  const inside = entries.filter(({ path }) => path.startsWith(root)).map((entry) => ({ ...entry, path: entry.path.slice(root.length) }));
  checkSizes(inside.map(({ path, size }) => [path, size]));
  const files = new Map<string, Content>();
  for (const entry of inside) {
    const flaw = flawOfPath(entry.path);
    if (flaw !== null) throw new Error(`it has ${entry.path}, and ${flaw}`);
    files.set(entry.path, await editable(await entry.read()));
  }
  const folder = nameOf(root.slice(0, -1));
  return { name: tidyName(folder || name), files: withMain(files, mainAmong(files)), saves: ownSavePlace(randomName()) };
}
