// Pages for what a link names outside the manual: a file, a folder, or a folder of games.

import fs from "node:fs";

import { marked, type Token } from "marked";

import { filesIn } from "../playground/build/files";
import { type Example, pictureOf, titleOf } from "../playground/project/library";
import { extensionOf } from "../playground/project/paths";
import { LANGUAGE_NAMES, languageOf } from "../playground/project/project";
import { inPlayground, linkFrom } from "./links";

const HIGHLIGHTING: Record<string, string> = { lua: "lua", luau: "lua", rhai: "rhai", rs: "rust", py: "python", json: "json" };

export const escaped = (text: string): string => text.replace(/[&<>"]/g, (letter) => `&#${letter.charCodeAt(0)};`);

export function fenced(language: string, code: string): string {
  const longest = Math.max(2, ...(code.match(/`+/g) ?? []).map(({ length }) => length));
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${code.trimEnd()}\n${fence}\n\n`;
}

export function sourcePage(file: string): Token[] {
  const chapter = /^docs\/course\/so-far\/0?(\d+)/.exec(file)?.[1];
  const title = chapter === undefined ? `\`${file}\`` : `The game after chapter ${chapter}`;
  return marked.lexer(`# ${title}\n\n${fenced(HIGHLIGHTING[extensionOf(file)] ?? "text", fs.readFileSync(file, "utf8"))}`);
}

/** mdBook would take Markdown for a page. */
export const downloadOf = (file: string): string => `downloads/${file.replace(/\.md$/, ".txt")}`;

/** Gives the page, and the files that it offers. */
export function folderPage(folder: string): [string, string[]] {
  const names = filesIn(folder).filter((name) => !/(^|\/)(node_modules|target|out)\//.test(name));
  const items = names.map((name) => `<li><a download href="${escaped(linkFrom(folder, downloadOf(`${folder}/${name}`)))}">${escaped(name)}</a></li>`);
  return [`# \`${folder}\`\n\nClick a file to save it.\n\n<ul>${items.join("\n")}</ul>\n`, names.map((name) => `${folder}/${name}`)];
}

/** `folder` is "scripts" or "examples". */
export function galleryPage(folder: string, all: Example[]): string {
  const examples = all.filter(({ origin }) => origin.startsWith(`${folder}/`));
  const cards = [...new Set(examples.map(({ origin }) => pictureOf(origin)))].map((picture) => {
    const twins = examples.filter(({ origin }) => pictureOf(origin) === picture);
    const [{ origin, about }] = twins as [Example];
    const href = (origin: string): string => escaped(inPlayground(folder, `example=${origin}`));
    const links = twins.map(({ origin }) => `<a href="${href(origin)}">${LANGUAGE_NAMES[languageOf(origin)]}</a>`);
    const image = `<a href="${href(origin)}"><img src="playground/${escaped(picture)}" alt="Open ${escaped(titleOf(origin))}" loading="lazy"></a>`;
    return `<li>${image}<b>${escaped(titleOf(origin))}</b> <small>${escaped(about)}</small> <span>${links.join(" ")}</span></li>`;
  });
  const opening = folder === "scripts" ? "# Games\n\nWhole games, to play and to change." : "# Examples\n\nOne short script for each feature.";
  return `${opening} Each opens in the playground, and is in \`${folder}/\` in gamehost's source.\n\n<ul class="gallery">${cards.join("\n")}</ul>\n`;
}
