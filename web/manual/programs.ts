// The whole game that a block of code belongs to. `tests/cli/docs/code.rs` has the rules, and runs the same games.

import fs from "node:fs";

import { filesIn } from "../playground/build/files";
import { folderOf, isTest, kindOf, nameOf, stemOf, withMain } from "../playground/project/paths";
import { Content, type Files, type Language, languageOf } from "../playground/project/project";

export interface Block {
  /** Nothing for a shader, data or a command. */
  language: Language | null;
  file: string | null;
  code: string;
}

const FORMS: Record<Language, { keyword: string; tick: (body: string) => string; empty: Record<string, string> }> = {
  lua: {
    keyword: "function",
    tick: (body) => `function tick(world, dt)\n${body.replace(/^(?=.)/gm, "  ")}  return world\nend\n`,
    empty: { init: "function init() return {} end", tick: "function tick(world) return world end", draw: "function draw() end" },
  },
  rhai: {
    keyword: "fn",
    tick: (body) => `fn tick(world, dt) {\n${body.replace(/^(?=.)/gm, "    ")}    world\n}\n`,
    empty: { init: "fn init() { #{} }", tick: "fn tick(world) { world }", draw: "fn draw() {}" },
  },
};

const read = (file: string): Content => new Content(new Uint8Array(fs.readFileSync(file)));
const filesOf = (folder: string): [string, Content][] => filesIn(folder).map((file) => [file, read(`${folder}/${file}`)]);
const ASSETS = filesOf("examples/assets");
const SPRITES = filesOf("docs/course/sprites");

const defines = (language: Language, code: string, start: string): boolean =>
  code.split("\n").some((line) => line.startsWith(`${FORMS[language].keyword} ${start}`));

function completed(language: Language, code: string): string {
  const missing = Object.entries(FORMS[language].empty).filter(([name]) => !defines(language, code, `${name}(`));
  return [code, ...missing.map(([, handler]) => `${handler}\n`)].filter(Boolean).join("\n");
}

/** The last of `blocks`, on top of those before it. */
function grown(language: Language, blocks: Block[]): string {
  const own = blocks.filter((block) => block.language === language && block.file === null).map(({ code }) => code);
  const start = Math.max(0, ...own.map((code, place) => (defines(language, code, "init(") ? place : 0)));
  const last = own.at(-1) ?? "";
  const kept = own.slice(start).filter((code) => defines(language, code, ""));
  return completed(language, [...kept, ...(defines(language, last, "") ? [] : [FORMS[language].tick(last)])].join("\n"));
}

/** `main`, and those of `others` that it names, itself or through another. */
function withNamed(main: string, content: Content, others: Files): Map<string, Content> {
  const found = new Map([[main, content]]);
  for (const { text } of found.values()) {
    const strings = text?.match(/"[^"\n]*"/g)?.map((string) => string.slice(1, -1).split("#")[0]) ?? [];
    for (const [path, other] of others) {
      const module = path.replace(/\.\w+$/, "");
      const names = kindOf(path) !== "script" ? [path] : languageOf(path) === languageOf(main) ? [module, module.replaceAll("/", ".")] : [];
      if (!found.has(path) && !isGame(path, other) && names.some((name) => strings.includes(name))) found.set(path, other);
    }
  }
  return found;
}

function isGame(path: string, { text }: Content): boolean {
  return kindOf(path) === "script" && (stemOf(path) === "main" || defines(languageOf(path), text ?? "", "init("));
}

/** The files in `folder`, as the page has them by block `place`. One that it gives only later is there too. */
function filesAt(blocks: Block[], place: number, folder: string): Files {
  const inOrder = [...blocks.slice(place + 1).reverse(), ...blocks.slice(0, place + 1)];
  const own = inOrder.flatMap(({ file, code }): [string, Content][] => (file?.startsWith(folder) ? [[file.slice(folder.length), Content.of(code)]] : []));
  return new Map([...ASSETS, ...own]);
}

/** With the game that it loads, which becomes the main file. Nothing if it needs a recording, which only a command makes. */
function testProgram(test: string, code: string, files: Files): Files | null {
  if (code.includes('.replay"')) return null;
  const language = languageOf(test);
  const game = /sim(?:\.|::)load\("([^"]+)"/.exec(code)?.[1] ?? `main.${language}`;
  const content = files.get(game) ?? Content.of(completed(language, ""));
  const renamed = Content.of(code.replaceAll(`"${game}"`, `"main.${languageOf(game)}"`));
  return new Map([...withMain(withNamed(game, content, files), game), [test, renamed]]);
}

/** For a block of any page but the course's and the reference's. */
export function programOf(blocks: Block[], place: number): Files | null {
  const { language, file, code } = blocks[place] as Block;
  if (file === null) {
    return language && withNamed(`main.${language}`, Content.of(grown(language, blocks.slice(0, place + 1))), filesAt(blocks, place, ""));
  }
  const folder = file.slice(0, file.indexOf("/") + 1);
  const [files, path] = [filesAt(blocks, place, folder), file.slice(folder.length)];
  if (isTest(path)) return testProgram(path, code, files);
  const games = [...files].filter(([name, content]) => isGame(name, content));
  const [main, found] = games.map(([name, content]) => [name, withNamed(name, content, files)] as const).find(([, found]) => found.has(path)) ?? [];
  return main !== undefined && found ? withMain(found, main) : null;
}

/** The course's game at the end of the chapter that `file` is or lists, with any test that `blocks` give. */
export function chapterProgram(file: string, language: Language, blocks: Block[]): Files {
  const listings = filesIn("docs/course/so-far").filter((name) => languageOf(name) === language && stemOf(name) <= nameOf(file).slice(0, 2));
  const files = withNamed(`main.${language}`, read(`docs/course/so-far/${listings.at(-1)}`), new Map(SPRITES));
  for (const block of blocks) {
    if (block.file !== null && block.language === language) files.set(block.file, Content.of(block.code));
  }
  return files;
}

export const isOfCourse = (file: string): boolean => folderOf(file).startsWith("docs/course/");
