// How each kind of file is coloured and indented.

import { HighlightStyle, indentUnit, StreamLanguage, type StreamParser, syntaxHighlighting } from "@codemirror/language";
import { clike, shader } from "@codemirror/legacy-modes/mode/clike";
import { json } from "@codemirror/legacy-modes/mode/javascript";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { xml } from "@codemirror/legacy-modes/mode/xml";
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { highlightCode, tags } from "@lezer/highlight";

import { extensionOf } from "../project/paths";
import { API } from "./api";

const words = (list: string): Record<string, true> => Object.fromEntries(list.split(" ").map((word) => [word, true]));

/** Our tables and global functions, which are coloured as the language's own are. */
const OURS = new Set(API.filter(({ kind }) => kind === "function").map(({ name }) => name.replace(/\..*/, "")));

function withOurNames(mode: StreamParser<unknown>): StreamParser<unknown> {
  return {
    ...mode,
    token(stream, state) {
      const style = mode.token(stream, state);
      if (style !== "variable") return style;
      const [first = "", second] = stream.current().split(".");
      const isOurs = OURS.has(first) && (second !== undefined || stream.match(/^::\w+/) !== null || stream.peek() === "(");
      return isOurs ? "builtin" : style;
    },
  };
}

const rhai = clike({
  name: "rhai",
  keywords: words("as break catch const continue do else export fn for if import in let loop private return switch this throw try until while"),
  blockKeywords: words("catch do else fn for if loop switch try while"),
  atoms: words("true false"),
  types: {},
  builtin: words("print debug"),
  indentStatements: false,
  hooks: {
    "`": (stream: { match(pattern: RegExp): unknown }): string => {
      stream.match(/[^`]*`?/);
      return "string";
    },
  },
});

const MODES: [extensions: string, mode: StreamParser<unknown>, indent: string][] = [
  ["lua luau", withOurNames(lua), "  "],
  ["rhai", withOurNames(rhai), "    "],
  ["glsl frag", shader, "    "],
  ["json tmj tsj tj ldtk ldtkl tiled-project", { ...json, tokenTable: { property: tags.propertyName } }, "  "],
  ["tmx tsx tx xml", xml, " "],
];

const modeOf = (path: string): (typeof MODES)[number] | undefined => MODES.find(([extensions]) => extensions.split(" ").includes(extensionOf(path)));

export function syntaxOf(path: string): Extension {
  const found = modeOf(path);
  return found ? [StreamLanguage.define(found[1]), indentUnit.of(found[2])] : [];
}

// Nothing is red, which is for errors.
const colors = HighlightStyle.define([
  { tag: [tags.keyword, tags.tagName], color: "#c9a0ff" },
  { tag: tags.string, color: "#9fdc8f" },
  { tag: [tags.number, tags.bool, tags.atom, tags.null], color: "#ffc577" },
  { tag: [tags.standard(tags.variableName), tags.definition(tags.variableName), tags.typeName, tags.attributeName, tags.propertyName], color: "#82c2ff" },
  { tag: [tags.comment, tags.meta], color: "#8793a9" },
]);

/** A file's text, coloured as the editor would. */
export function codeElement(path: string, text: string): HTMLElement {
  const [element, mode] = [document.createElement("pre"), modeOf(path)?.[1]];
  const add = (textContent: string, className: string): void => element.append(Object.assign(document.createElement("span"), { textContent, className }));
  if (mode) highlightCode(text, StreamLanguage.define(mode).parser.parse(text), colors, add, () => element.append("\n"));
  else element.append(text);
  return element;
}

/** `styles/editor.css` has the rest. */
export const theme: Extension = [EditorView.darkTheme.of(true), EditorView.lineWrapping, syntaxHighlighting(colors)];
