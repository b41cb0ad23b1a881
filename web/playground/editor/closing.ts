// Someone who copies code from a page types each closing bracket, although the editor has added it already.
// CodeMirror steps over that one only until the cursor leaves its line.

import { type Extension, Prec } from "@codemirror/state";
import { EditorView } from "@codemirror/view";

import type { Language } from "../project/project";
import { surroundings } from "./brackets";

export function stepOverClosers(language: Language): Extension {
  return Prec.high(EditorView.inputHandler.of((view, from, to, text) => {
    if (from !== to || ![")", "]", "}", "{"].includes(text) || view.state.selection.ranges.length > 1) return false;
    const code = view.state.doc.toString();
    if (text === "{") {
      // The first line of a block is being typed again, and its `}` is still there.
      const hasSpareCloser = surroundings(`{ ${code}`, language).brackets.length === 0;
      if (hasSpareCloser) view.dispatch(view.state.replaceSelection(text), { scrollIntoView: true, userEvent: "input.type" });
      return hasSpareCloser;
    }
    const rest = code.slice(from).trimStart();
    const { isInComment, string } = surroundings(code.slice(0, from), language);
    // While one is left open, the typed bracket is needed.
    if (!rest.startsWith(text) || isInComment || string !== null || surroundings(code, language).brackets.length > 0) return false;
    const line = view.state.doc.lineAt(from);
    const spareLine = line.text.trim() === "" ? line.length + 1 : 0;
    const changes = { from: line.from, to: line.from + spareLine };
    view.dispatch({ changes, selection: { anchor: code.length - rest.length + 1 - spareLine }, scrollIntoView: true, userEvent: "input.type" });
    return true;
  }));
}
