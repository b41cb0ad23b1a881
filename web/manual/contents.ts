// The site's contents are the README's: each table under its heading "Manual" is a part.

import fs from "node:fs";
import { posix } from "node:path";

import { marked, type Tokens } from "marked";

import { linksIn, placeOf, targetOf } from "./links";

export interface Entry {
  title: string;
  /** A path in the checkout. */
  file: string;
  children: Entry[];
}

export interface Part {
  title: string;
  entries: Entry[];
}

const tokensOf = (file: string): ReturnType<typeof marked.lexer> => marked.lexer(fs.readFileSync(file, "utf8"));

/** Those in the folder that goes with `x.md` or `x/README.md`, in the order in which it links to them. */
function pagesUnder(page: string): Entry[] {
  if (!page.endsWith(".md")) return [];
  const folder = page.replace(/(\/README)?\.md$/, "");
  const files = new Set(linksIn(tokensOf(page)).map(({ href }) => targetOf(page, href)));
  return [...files].filter((file) => posix.dirname(file) === folder && file.endsWith(".md") && file !== page).map((file) => {
    const heading = tokensOf(file).find((token) => token.type === "heading") as Tokens.Heading;
    return { title: heading.text, file, children: [] };
  });
}

export function contents(): Part[] {
  const parts: Part[] = [];
  let section = "";
  for (const token of tokensOf("README.md")) {
    if (token.type === "heading") section = (token as Tokens.Heading).text;
    if (section !== "Manual" || token.type !== "table") continue;
    const { header, rows } = token as Tokens.Table;
    const entries = rows.flatMap(([first]) => linksIn(first?.tokens ?? [])).map(({ href, text }): Entry => {
      const file = targetOf("README.md", href);
      return { title: text.charAt(0).toUpperCase() + text.slice(1), file, children: pagesUnder(file) };
    });
    parts.push({ title: header[0]?.text ?? "", entries });
  }
  return parts;
}

/** mdBook's SUMMARY.md. It makes no page that is not there, so the files that pages link to come last. */
export function summary(parts: Part[], sources: string[]): string {
  const lines = ({ title, file, children }: Entry): string[] =>
    [`- [${title}](${placeOf(file)})`, ...children.flatMap(lines).map((line) => `  ${line}`)];
  return [
    "# Summary\n\n[Overview](index.md)",
    ...parts.flatMap(({ title, entries }) => [`\n# ${title}\n`, ...entries.flatMap(lines)]),
    "- [Files that pages link to]()",
    ...sources.map((file) => `  - [${file.replace(/^docs\//, "")}](${placeOf(file)})`),
    "",
  ].join("\n");
}
