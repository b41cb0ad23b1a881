// Turns the manual's Markdown into pages and topics to search.

import fs from "node:fs";
import { posix } from "node:path";

import { Marked, type Tokens } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";

import { isOfReference, type ManualFile, type Topic } from "../help/manual";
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

/** A row of the table of `config`, which would be too wide for the panel. */
function keyOf(page: string, [key = "", kind, usual, meaning]: string[]): Topic {
  const title = `config.${plain(key)}`;
  const html = `<div class="entry"><code>${title}</code><p>${meaning}</p><small>Kind: ${kind} · Default: ${usual}</small></div>`;
  return { page, anchor: "", title, text: plain(html), html };
}

/**
 * What is under a heading of the reference, with a link that runs its example. The panel shows one language: `data-only` marks
 * what is in one, and `<i>` what Rhai writes otherwise.
 */
function entryOf(title: string, body: string): string {
  const name = title.replace(":", ".");
  const links = ["lua", "rhai"].map((language) => `<a data-only="${language}" href="#reference=${name}.${language}" target="_blank">Run the example</a>`);
  const isInRhai = !body.includes("Lua only.");
  return body
    .replaceAll("</p>\n", "</p> ")
    .replace(/^\s*<p><code>(\w+)([.:]?)(\w*\(.*?\))<\/code>/, (all, table: string, dot: string, rest: string) =>
      (table + dot + rest).startsWith(`${title}(`) ? `<p class="signature"><code>${table}${dot && isInRhai ? `<i>${dot}</i>` : dot}${rest}</code>` : all)
    .replace(/<p>Outside the playground,.*?<\/p>/, "")
    .replace(/<p>(?=The example reads this file)/g, '<p class="file-name">')
    .replace(/<p class="file-name">|<pre/, `<p>${links.join("")}</p>$&`);
}

function htmlOf(page: string, site: string, names: string[], examples: Example[], keys: Topic[]): string {
  const marked = new Marked(gfmHeadingId({ prefix: PREFIX }), {
    renderer: {
      link({ href, tokens }: Tokens.Link): string {
        const [attributes, text] = [attributesOf(href, page, site, names, examples), this.parser.parseInline(tokens)];
        return attributes === null ? text : `<a ${attributes}>${text}</a>`;
      },
      image({ href, text }: Tokens.Image): string {
        return `<img src="${served(site, posix.join(folderOf(page), href))}" alt="${text.replaceAll('"', "&quot;")}">`;
      },
      table({ rows }: Tokens.Table): string | false {
        if (page !== "reference/config") return false;
        const found = rows.map((row) => keyOf(page, row.map(({ tokens }) => this.parser.parseInline(tokens))));
        keys.push(...found);
        return found.map(({ html }) => html).join("");
      },
    },
  });
  const html = marked.parse(fs.readFileSync(`docs/${page}.md`, "utf8").replace(/<!--[^]*?-->/g, ""), { async: false });
  if (!isOfReference(page)) return html;
  return html
    .replace(/<pre>(?=<code class="language-(lua|rhai)")/g, '<pre data-only="$1">')
    .replace(/(<h2 [^>]*>(.*?)<\/h2>)([^]*?)(?=<h2 |$)/g, (_, heading: string, title: string, body: string) => heading + entryOf(title, body));
}

function topicsOf(page: string, html: string): Topic[] {
  const sections = [...html.matchAll(/<h([1-3]) id="([^"]*)">(.*?)<\/h\d>([^]*?)(?=<h[1-3] |$)/g)];
  const topics = sections.map(([, level, id = "", title = "", body = ""]): Topic => {
    const place = { page, anchor: level === "1" ? "" : id.slice(PREFIX.length), title: plain(title) };
    if (!isOfReference(page)) return { ...place, text: plain(body) };
    // Nearly every example draws some text or a circle, so a search does not look in them.
    const text = plain(body.replace(/<div class="entry">.*?<\/div>|<(p><a data-only|pre)[^]*/g, ""));
    if (level === "1") return { ...place, text };
    const name = body.includes('class="signature"') ? "" : `<code>${title}</code>`;
    return { ...place, text, html: `<div class="entry">${name}${body.replace(/<p>The <a [^>]*>index<[^]*/, "")}</div>` };
  });
  // The index's sections are only links.
  return page === "reference" ? topics.slice(0, 1) : topics;
}

export function writeManual(site: string, examples: Example[]): void {
  const index = fs.readFileSync("docs/reference.md", "utf8");
  const names = filesIn("docs").filter((file) => file.endsWith(".md")).map((file) => file.slice(0, -3)).filter((name) => !LEFT_OUT.includes(name))
    .sort((a, b) => index.indexOf(`(${a}.md)`) - index.indexOf(`(${b}.md)`));
  const manual: ManualFile = { pages: [], topics: [] };
  for (const page of names) {
    const keys: Topic[] = [];
    const html = htmlOf(page, site, names, examples, keys);
    const topics = topicsOf(page, html);
    manual.pages.push({ name: page, title: topics[0]?.title ?? page, html });
    manual.topics.push(...keys, ...topics);
  }
  write(site, "manual.json", JSON.stringify(manual));
}
