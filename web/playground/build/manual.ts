// Turns the manual's Markdown into pages and topics to search.

import fs from "node:fs";
import { posix } from "node:path";

import { Marked, type Token, type Tokens } from "marked";
import { getHeadingList, gfmHeadingId } from "marked-gfm-heading-id";

import type { ManualFile, Topic } from "../help/manual";
import type { Example } from "../project/library";
import { folderOf } from "../project/paths";
import { filesIn, write } from "./files";

/** They are not for someone who is making a game here. */
const LEFT_OUT = ["architecture", "contributing-tools", "editors", "embedding", "formats", "performance"];
const PREFIX = "manual-";

const plain = (html: string): string =>
  html.replace(/<\/(p|li|td|th|h\d|div)>/g, " ").replace(/<[^>]*>/g, "").replace(/&(#?\w+);/g, (_, name: string) =>
    ({ amp: "&", lt: "<", gt: ">", quot: '"', "#39": "'" })[name] ?? " ").replace(/\s+/g, " ").trim();

/** `file` is in `docs`. */
function served(site: string, file: string): string {
  write(site, `manual/${file}`, fs.readFileSync(`docs/${file}`));
  return `manual/${file}`;
}

/** The attributes of a link of `page`, if it leads anywhere in the playground. */
function attributesOf(href: string, page: string, site: string, pages: string[], examples: Example[]): string | null {
  if (/^https?:/.test(href)) return `href="${href}" target="_blank"`;
  const [relative = "", anchor = ""] = href.split("#");
  const file = relative === "" ? `${page}.md` : posix.join(folderOf(page), relative);
  if (pages.includes(file.replace(/\.md$/, ""))) return `href="#manual=${file.replace(/\.md$/, "")}:${anchor}"`;
  if (/^course\/.*\.\w+$/.test(file)) return `href="${served(site, file)}" download`;
  const wanted = file.replace(/^\.\.\/|\/(README\.md)?$/g, "");
  const example = examples.find(({ origin }) => origin === wanted || origin.startsWith(`${wanted}/main.`));
  return example ? `href="#example=${example.origin}"` : null;
}

/** A row of the reference, which as a table would be too wide for the panel. `<i>` marks what Rhai writes otherwise. */
function entryOf(header: string[], cells: string[]): { title: string; html: string } {
  const [first = "", last = ""] = [cells[0], cells.at(-1)];
  const isKey = header[0] === "Key";
  const title = (isKey ? "config." : "") + plain(first).replace(/\(.*/, "");
  const signature = isKey ? `<code>${title}</code>` : first.replace(/^(<code>\w+)([.:])/, "$1<i>$2</i>");
  const facts = cells.slice(1, -1).flatMap((cell, place) => (cell && cell !== "anywhere" ? `${header[place + 1]}: ${cell}` : []));
  return { title, html: `<div class="entry">${signature}<p>${last}</p>${facts.length > 0 ? `<small>${facts.join(" · ")}</small>` : ""}</div>` };
}

export function writeManual(site: string, examples: Example[]): void {
  const names = filesIn("docs").filter((file) => file.endsWith(".md")).map((file) => file.slice(0, -3)).filter((name) => !LEFT_OUT.includes(name));
  const manual: ManualFile = { pages: [], topics: [] };
  for (const page of names) {
    const entries: Topic[] = [];
    const anchor = (): string => getHeadingList().at(-1)?.id.slice(PREFIX.length) ?? "";
    const marked = new Marked(gfmHeadingId({ prefix: PREFIX }), {
      renderer: {
        link({ href, tokens }: Tokens.Link): string {
          const [attributes, text] = [attributesOf(href, page, site, names, examples), this.parser.parseInline(tokens)];
          return attributes === null ? text : `<a ${attributes}>${text}</a>`;
        },
        image({ href, text }: Tokens.Image): string {
          return `<img src="${served(site, posix.join(folderOf(page), href))}" alt="${text.replaceAll('"', "&quot;")}">`;
        },
        table({ header, rows }: Tokens.Table): string | false {
          const inline = ({ tokens }: { tokens: Token[] }): string => this.parser.parseInline(tokens);
          if (page !== "reference" || !["Function", "Handler", "Key"].includes(header[0]?.text ?? "")) return false;
          const found = rows.map((row) => entryOf(header.map(inline), row.map(inline)));
          entries.push(...found.map(({ title, html }) => ({ page, anchor: anchor(), title, text: plain(html), html })));
          return found.map(({ html }) => html).join("");
        },
      },
    });
    const html = marked.parse(fs.readFileSync(`docs/${page}.md`, "utf8").replace(/<!--[^]*?-->/g, ""), { async: false });
    const sections = [...html.matchAll(/<h([1-3]) id="([^"]*)">(.*?)<\/h\d>([^]*?)(?=<h[1-3] |$)/g)].map(([, level, id = "", title = "", body = ""]): Topic => (
      { page, anchor: level === "1" ? "" : id.slice(PREFIX.length), title: plain(title), text: plain(body.replace(/<div class="entry">.*?<\/div>/g, "")) }
    ));
    manual.pages.push({ name: page, title: sections[0]?.title ?? page, html });
    manual.topics.push(...entries, ...sections);
  }
  write(site, "manual.json", JSON.stringify(manual));
}
