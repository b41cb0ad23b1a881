// Writes what mdBook makes the manual's site from. `tools/manual` runs this in the checkout's root, with the playground's
// folder and the book's.

import fs from "node:fs";
import path from "node:path";

import { build } from "esbuild";

import { write } from "../playground/build/files";
import type { Index } from "../playground/project/library";
import { contents, type Entry, summary } from "./contents";
import { withExamples } from "./examples";
import { downloadOf, folderPage, galleryPage, sourcePage } from "./generated";
import { Links, placeOf } from "./links";

const SOURCE = "web/manual";

const [playground = "", book = ""] = process.argv.slice(2);
const index = JSON.parse(fs.readFileSync(path.join(playground, "library.json"), "utf8")) as Index;
const parts = contents();
const flat = (entry: Entry): string[] => [entry.file, ...entry.children.flatMap(flat)];
const pages = ["README.md", ...parts.flatMap(({ entries }) => entries.flatMap(flat))];
const links = new Links(pages, index.examples);

for (const page of pages) {
  const text = page.endsWith(".md") ? await withExamples(page, links.rewritten(page), index) : galleryPage(page, index.examples);
  write(book, `src/${placeOf(page)}`, text);
}
for (const source of links.sources) {
  const [text, downloads] = fs.statSync(source).isDirectory() ? folderPage(source) : [await withExamples(source, sourcePage(source), index), []];
  write(book, `src/${placeOf(source)}`, text);
  for (const file of downloads) write(book, `src/${downloadOf(file)}`, fs.readFileSync(file));
}
for (const file of links.pictures) write(book, `src/${placeOf(file)}`, fs.readFileSync(file));
write(book, "src/SUMMARY.md", summary(parts, [...links.sources].sort()));

fs.copyFileSync(`${SOURCE}/book.toml`, path.join(book, "book.toml"));
fs.copyFileSync(`${SOURCE}/theme/manual.css`, path.join(book, "manual.css"));
write(book, "theme/favicon.svg", fs.readFileSync("web/playground/icon.svg"));
await build({ entryPoints: [`${SOURCE}/theme/manual.ts`], outfile: path.join(book, "manual.js"), bundle: true, target: "es2022", logLevel: "warning" });
