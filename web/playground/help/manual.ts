// The manual as `build/manual.ts` writes it, and searching it.

import MiniSearch from "minisearch";

import { downloadJson, once } from "../project/library";

export interface Page {
  name: string;
  title: string;
  html: string;
}

/** A function, a handler or a key of `config`, which has `html` of its own, or else a section of a page. */
export interface Topic {
  page: string;
  anchor: string;
  title: string;
  text: string;
  html?: string;
}

export interface ManualFile {
  pages: Page[];
  topics: Topic[];
}

export interface Manual extends ManualFile {
  search: (query: string) => Topic[];
}

export const isOfReference = (page: string): boolean => page.startsWith("reference/");

const MOST_RESULTS = 25;
/** Beginners ask in sentences. */
const FILLERS = new Set("a an the how do does i can to my of in on is it what".split(" "));
const SYNONYMS = new Map([["picture", "sprite"], ["image", "sprite"], ["colour", "color"], ["random", "rand"], ["keyboard", "input"], ["audio", "sound"]]);

export const loadManual = once(async (): Promise<Manual> => {
  const { pages, topics } = await downloadJson<ManualFile>("manual.json");
  const index = new MiniSearch({
    fields: ["title", "text"],
    tokenize: (text) => text.split(/[^\p{L}\p{N}]+/u),
    processTerm: (term) => (FILLERS.has(term.toLowerCase()) ? null : [term.toLowerCase(), SYNONYMS.get(term.toLowerCase()) ?? []].flat()),
  });
  index.addAll(topics.map((topic, id) => ({ ...topic, id })));
  const search = (query: string): Topic[] => {
    const plain = (name: string): string => name.trim().replace(/::?/, ".");
    const exact = topics.filter(({ title, html }) => html && plain(title) === plain(query));
    const options = { prefix: true, boost: { title: 3 }, boostDocument: (id: number): number => (topics[id]?.html ? 2 : 1) };
    const spelt = index.search(query, options);
    const found = spelt.length > 0 ? spelt : index.search(query, { ...options, fuzzy: 0.3 });
    return [...new Set([...exact, ...found.flatMap(({ id }) => topics[id as number] ?? [])])].slice(0, MOST_RESULTS);
  };
  return { pages, topics, search };
});
