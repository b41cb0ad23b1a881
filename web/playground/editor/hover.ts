// What a name of ours means, under the mouse.

import type { EditorState, Extension } from "@codemirror/state";
import { hoverTooltip } from "@codemirror/view";

import { isTest } from "../project/paths";
import { isMain, type Language, languageOf } from "../project/project";
import { docElement, type Entry, entryOf, nameIn } from "./api";
import { surroundings } from "./brackets";
import { fieldsIn } from "./completion";
import { codeElement } from "./syntax";

interface Meaning {
  from: number;
  to: number;
  title: string;
  doc: string;
  entry?: Entry;
}

export function meaningAt(state: EditorState, position: number, path: string): Meaning | null {
  const [line, language] = [state.doc.lineAt(position), languageOf(path)];
  const column = position - line.from;
  const word = [...line.text.matchAll(/[A-Za-z_]\w*((\.|::?)\w+)?/g)].find(({ 0: text, index }) => index <= column && column <= index + text.length);
  if (!word) return null;
  const [from, to] = [line.from + word.index, line.from + word.index + word[0].length];
  const { brackets, isInComment, string } = surroundings(state.sliceDoc(0, from), language);
  if (isInComment || string !== null) return null;
  const field = brackets.at(-1)?.key === null ? fieldsIn(brackets, path)?.find(({ name }) => name === word[0]) : undefined;
  if (field) return field.doc ? { from, to, title: field.name, doc: field.doc } : null;
  const entry = entryOf(word[0], isTest(path));
  return entry ? { from, to, title: nameIn(language, entry) + entry.parameters, doc: entry.doc, entry } : null;
}

/** A link that runs the example in a tab of its own, so that the project stays open, and the example's chief file. */
function exampleElements({ name, examples }: Entry, language: Language): HTMLElement[] {
  const files = examples?.[language].files ?? [];
  const chief = files.find(({ path }) => isTest(path)) ?? files.find(({ path }) => isMain(path));
  if (!chief) return [];
  const link = Object.assign(document.createElement("a"), { textContent: "Run the example", href: `#reference=${name}.${language}`, target: "_blank" });
  return [link, codeElement(chief.path, chief.text.trimEnd())];
}

export function hover(path: string, lookUp: (name: string) => void): Extension {
  return hoverTooltip((view, position) => {
    const meaning = meaningAt(view.state, position, path);
    if (!meaning) return null;
    const { from, to, title, doc, entry } = meaning;
    const create = (): { dom: HTMLElement } => {
      const dom = Object.assign(document.createElement("div"), { className: "meaning", role: "tooltip" });
      dom.append(Object.assign(document.createElement("code"), { textContent: title }), docElement(doc));
      if (entry && !entry.color) {
        const onclick = (): void => lookUp(entry.name);
        dom.append(Object.assign(document.createElement("button"), { className: "link", textContent: "Show in the reference", onclick }));
        dom.append(...exampleElements(entry, languageOf(path)));
      }
      return { dom };
    };
    return { pos: from, end: to, above: true, create };
  });
}
