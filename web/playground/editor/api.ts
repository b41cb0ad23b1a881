// What the editor knows of gamehost's functions.

import entries from "../../../stubs/gamehost.json";
import type { Language } from "../project/project";

export interface Field {
  name: string;
  doc?: string;
  choices?: string[];
  fields?: Field[];
}

export interface Argument {
  name: string;
  kind: string;
  optional: boolean;
  /** The keys of a map of options. */
  fields?: Field[];
  /** The strings that it may be. */
  choices?: string[];
}

export interface EntryExample {
  files: { path: string; text: string }[];
  /** The files of `examples/assets` that it needs. */
  assets: string[];
}

export interface Entry {
  /** As Lua writes it. */
  name: string;
  kind: "function" | "handler" | "constant" | "config" | "method" | "other";
  doc: string;
  parameters: string;
  in_rhai: boolean;
  is_for_tests?: boolean;
  arguments?: Argument[];
  choices?: string[];
  color?: string;
  examples?: Record<Language, EntryExample>;
}

export const API = entries as unknown as Entry[];

const BY_NAME = new Map(API.map((entry) => [entry.name, entry]));

/** `name` is as either language writes it. A test's game may be in a variable of any name. */
export function entryOf(name: string, isInTest = false): Entry | undefined {
  const method = name.replace(/.*[.:]/, "");
  const isIt = (entry: Entry): boolean => entry.kind === "method" && lastPartOf(entry) === method;
  return BY_NAME.get(name.replace("::", ".")) ?? (isInTest && method !== name ? API.find(isIt) : undefined);
}

export const lastPartOf = ({ name }: Entry): string => name.replace(/.*[.:]/, "");

export function nameIn(language: Language, { name, kind }: Pick<Entry, "name" | "kind">): string {
  if (kind === "method") return name.replace(/[.:]/, language === "lua" ? ":" : ".");
  return language === "lua" || kind === "config" ? name : name.replace(".", "::");
}

/** A description's first paragraph uses only the `code` of Markdown. */
export function docElement(doc: string): HTMLElement {
  const element = Object.assign(document.createElement("p"), { className: "doc" });
  element.append(...doc.split("`").map((textContent, place) =>
    place % 2 === 0 ? textContent : Object.assign(document.createElement("code"), { textContent })));
  return element;
}
