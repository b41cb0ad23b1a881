// Copies the games and examples, and lists each with its own files. Links name these files, so none may leave the library.

import fs from "node:fs";

import { type Example, type Index, TEMPLATES } from "../project/library";
import { folderOf, isTest, kindOf, nameOf, stemOf } from "../project/paths";
import { Content, isMain, languageOf } from "../project/project";
import { filesIn, write } from "./files";

const NOT_FOR_GAMES = /^examples\/embed|^(scripts|examples)\/snapshots\/|\.(py|actual\.png|diff\.png)$/;

/** What a lone script names, itself or through its modules, maps and fonts. */
function namedBy(origin: string, files: Map<string, Content>, origins: string[]): string[] {
  const inOthers = (path: string): boolean => origins.some((other) => other === path || (isMain(nameOf(other)) && path.startsWith(folderOf(other))));
  const beside = [...files.keys()].filter((path) => path.startsWith(folderOf(origin)) && !inOthers(path));
  const found = new Set([origin]);
  for (const user of found) {
    const text = files.get(user)?.text ?? "";
    for (const path of beside) {
      const isModule = kindOf(path) === "script" && languageOf(path) === languageOf(origin) && new RegExp(`"lib[./]${stemOf(path)}"`).test(text);
      const isLicence = path.endsWith("-OFL.txt") && user.startsWith(path.replace("OFL.txt", ""));
      if (isModule || isLicence || (kindOf(path) !== "script" && new RegExp(`["/]${nameOf(path)}"`).test(text))) found.add(path);
    }
  }
  return [...found].slice(1);
}

export function writeLibrary(site: string): Example[] {
  const paths = ["scripts", "examples"].flatMap((folder) => filesIn(folder).map((file) => `${folder}/${file}`));
  const isLone = (path: string): boolean => path.split("/").length === 2;
  const wanted = paths.filter((path) => !NOT_FOR_GAMES.test(path) && !(isLone(path) && isTest(path)));
  wanted.push(...filesIn(TEMPLATES).filter((file) => kindOf(file) === "script").map((file) => TEMPLATES + file));
  const files = new Map(wanted.map((path) => [path, new Content(new Uint8Array(fs.readFileSync(path)))]));
  const origins = wanted.filter((path) => kindOf(path) === "script" && (isLone(path) || isMain(nameOf(path))));
  // A template's folder holds it in both languages.
  const isPartOf = (origin: string, path: string): boolean =>
    path.startsWith(folderOf(origin)) && path !== origin && !(origin.startsWith(TEMPLATES) && languageOf(path) !== languageOf(origin));
  const examples = origins.map((origin): Example => ({
    origin,
    about: /^\W*(.*)/.exec(files.get(origin)?.text ?? "")?.[1]?.replaceAll("`", "") ?? "",
    paths: isLone(origin) ? namedBy(origin, files, origins) : wanted.filter((path) => isPartOf(origin, path)),
  }));
  for (const [path, { bytes }] of files) write(site, `library/${path}`, bytes);
  const index: Index = { examples, hashes: Object.fromEntries([...files].map(([path, { hash }]) => [path, hash])) };
  write(site, "library.json", JSON.stringify(index));
  return examples;
}
