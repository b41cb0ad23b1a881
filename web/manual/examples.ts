// Marks up a page's blocks of code, for `theme/manual.ts` to give tabs and buttons. The Markdown in docs/ stays plain.

import type { Token, Tokens } from "marked";

import type { Index } from "../playground/project/library";
import { toLink } from "../playground/project/link";
import { extensionOf, nameOf } from "../playground/project/paths";
import type { Language } from "../playground/project/project";
import { escaped, fenced } from "./generated";
import { inPlayground } from "./links";
import { type Block, chapterProgram, isOfCourse, programOf } from "./programs";

/** A stretch of a page, as Markdown. */
interface Piece {
  text: string;
  language?: Language | null;
  /** For the Rhai that a page has folded away, what is in the fold. */
  unfolded?: string;
}

const FOLD = /^<details>\s*<summary>In Rhai<\/summary>/;

function blockOf(page: string, { lang = "", text }: Tokens.Code): Block {
  const [label, ...words] = lang.split(" ");
  const file = words.find((word) => word.startsWith("file="))?.slice("file=".length) ?? null;
  // GitHub colours Rhai only when it is called Rust.
  const isRhai = label === "rhai" || (label === "rust" && page !== "docs/embedding.md" && extensionOf(page) !== "rs");
  return { language: label === "lua" ? "lua" : isRhai ? "rhai" : null, file, code: `${text}\n` };
}

/** Where in the playground the block at `place` opens, if it does. `headings` are those above it. */
async function fragmentOf(page: string, headings: string[], blocks: Block[], place: number, index: Index): Promise<string | null> {
  const { language } = blocks[place] as Block;
  if (page.startsWith("docs/reference/")) {
    const name = headings.length > 1 ? headings.at(-1)?.replaceAll("`", "").replace(":", ".") : undefined;
    if (name !== undefined) return language && `reference=${name}.${language}`;
  }
  if (isOfCourse(page)) {
    // Not the name of the reader's own project.
    const name = `After chapter ${parseInt(nameOf(page))}`;
    return language && `code=${await toLink({ name, files: chapterProgram(page, language, blocks) }, index)}`;
  }
  if (!page.endsWith(".md")) {
    const example = index.examples.find(({ origin, paths }) => origin === page || paths.includes(page));
    return example ? `example=${example.origin}` : null;
  }
  const files = programOf(blocks, place);
  return files && `code=${await toLink({ name: headings.at(-1)?.replaceAll("`", "") ?? "Example", files }, index)}`;
}

async function piecesOf(page: string, tokens: Token[], index: Index): Promise<Piece[]> {
  const codes = tokens.filter((token) => token.type === "code") as Tokens.Code[];
  const blocks = codes.map((code) => blockOf(page, code));
  const [pieces, headings]: [Piece[], string[]] = [[], []];
  for (const token of tokens) {
    if (token.type === "heading") headings.push((token as Tokens.Heading).text);
    const place = codes.indexOf(token as Tokens.Code);
    const block = blocks[place];
    if (!block) {
      if (token.type !== "space") pieces.push({ text: `${token.raw.trimEnd()}\n\n` });
      continue;
    }
    const fragment = await fragmentOf(page, headings, blocks, place, index);
    const label = isOfCourse(page) && page.endsWith(".md") ? "Open the finished chapter" : "Open in the playground";
    const data = { language: block.language, file: block.file, open: fragment && inPlayground(page, fragment), label: fragment && label };
    const attributes = Object.entries(data).flatMap(([name, value]) => (value === null ? [] : ` data-${name}="${escaped(value)}"`));
    const code = fenced(block.language ?? codes[place]?.lang?.split(" ")[0] ?? "text", block.code);
    pieces.push({ text: attributes.length > 0 ? `<div class="block"${attributes.join("")}>\n\n${code}</div>\n\n` : code, language: block.language });
  }
  return pieces;
}

/** Makes one piece of each fold that is called "In Rhai". */
function withFolds(pieces: Piece[]): Piece[] {
  const result: Piece[] = [];
  for (let at = 0; at < pieces.length; at++) {
    const piece = pieces[at] as Piece;
    const end = FOLD.test(piece.text) ? pieces.findIndex(({ text }, place) => place > at && text.startsWith("</details>")) : -1;
    if (end < 0) {
      result.push(piece);
      continue;
    }
    const inside = pieces.slice(at + 1, end);
    const unfolded = inside.map(({ text }) => text).join("");
    const text = `<details class="rhai">\n<summary>In Rhai</summary>\n\n${unfolded}${pieces[end]?.text}`;
    result.push({ text, language: inside.find(({ language }) => language)?.language, unfolded });
    at = end;
  }
  return result;
}

export async function withExamples(page: string, tokens: Token[], index: Index): Promise<string> {
  const pieces = withFolds(await piecesOf(page, tokens, index));
  const take = (language: Language): Piece[] => {
    const count = pieces.findIndex((piece) => piece.language !== language);
    return pieces.splice(0, count < 0 ? pieces.length : count);
  };
  const joined = (some: Piece[]): string => some.map(({ text }) => text).join("");
  const tab = (language: Language, some: Piece[]): string =>
    `<div class="tab" data-language="${language}">\n\n${some.map(({ text, unfolded }) => unfolded ?? text).join("")}</div>\n`;
  let text = "";
  while (pieces.length > 0) {
    const lua = take("lua");
    if (lua.length === 0) {
      text += joined(pieces.splice(0, 1));
      continue;
    }
    // Lua and then Rhai are one example. In a guide, Lua to spare comes before it, such as a game that both of them test.
    const rhai = take("rhai");
    const isWhole = rhai.length > 0 && page.startsWith("docs/reference/");
    text += joined(lua.splice(0, isWhole ? 0 : lua.length - rhai.length));
    if (rhai.length > 0) text += `<div class="tabs">\n${tab("lua", lua)}${tab("rhai", rhai)}</div>\n\n`;
  }
  return text;
}
