// CodeMirror, with a document for each script.

import {
  acceptCompletion,
  autocompletion,
  completeAnyWord,
  type Completion,
  type CompletionSource,
  moveCompletionSelection,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { indentWithTab } from "@codemirror/commands";
import { StreamLanguage } from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { rust } from "@codemirror/legacy-modes/mode/rust";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, Transaction } from "@codemirror/state";
import { oneDark } from "@codemirror/theme-one-dark";
import { EditorView, keymap } from "@codemirror/view";
import { basicSetup } from "codemirror";

import api from "../../stubs/gamehost.json";
import type { Problem } from "../page/protocol";
import type { Language } from "../page/runtime";
import { languageOf } from "./project";

/** Rhai's syntax is near enough to Rust's to colour it. */
const SYNTAX = { lua: StreamLanguage.define(lua), rhai: StreamLanguage.define(rust) };

function completions(language: Language): CompletionSource {
  const options = api.filter((entry) => language === "lua" || entry.in_rhai).map((entry): Completion => ({
    label: language === "rhai" ? entry.name.replace(".", "::") : entry.name,
    type: entry.parameters ? "function" : "constant",
    detail: entry.parameters,
    info: entry.doc,
    boost: 1,
  }));
  return (context) => {
    const word = context.matchBefore(/\w+((\.|::)\w*)?/);
    if (!word && !context.explicit) return null;
    return { from: word?.from ?? context.pos, options, validFor: /^\w*((\.|::)\w*)?$/ };
  };
}

/** Takes the chosen completion, or else the first. */
function complete(view: EditorView): boolean {
  if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view);
  return acceptCompletion(view);
}

export class Editor {
  private readonly view: EditorView;
  /** Those that are not showing keep their selection and their undo history here. */
  private readonly hidden = new Map<string, EditorState>();
  private problem: Problem | null = null;
  path = "";

  constructor(
    parent: HTMLElement,
    private readonly onEdit: (path: string, text: string) => void,
  ) {
    this.view = new EditorView({ parent });
  }

  forgetAll(): void {
    this.hidden.clear();
    this.path = "";
  }

  show(path: string, text: string): void {
    if (this.path) this.hidden.set(this.path, this.view.state);
    this.path = path;
    this.view.setState(this.hidden.get(path) ?? this.newState(path, text));
    this.mark(this.problem);
  }

  /** Takes another tab's change. The cursor stays where it is, and Undo still takes back only this tab's. */
  follow(path: string, text: string): void {
    const state = path === this.path ? this.view.state : this.hidden.get(path);
    if (!state) return;
    const [old, wanted] = [state.doc.toString(), state.toText(text).toString()];
    if (old === wanted) return;
    const shorter = Math.min(old.length, wanted.length);
    let [head, tail] = [0, 0];
    while (head < shorter && old[head] === wanted[head]) head++;
    while (head + tail < shorter && old.at(-1 - tail) === wanted.at(-1 - tail)) tail++;
    const change = state.update({
      changes: { from: head, to: old.length - tail, insert: wanted.slice(head, wanted.length - tail) },
      annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)],
    });
    if (path === this.path) this.view.dispatch(change);
    else this.hidden.set(path, change.state);
  }

  mark(problem: Problem | null): void {
    this.problem = problem;
    const { state } = this.view;
    const marks: Diagnostic[] = [];
    if (problem?.path === this.path && problem.line !== null) {
      const { from, to, text } = state.doc.line(Math.min(Math.max(problem.line, 1), state.doc.lines));
      const message = [problem.message, problem.hint].filter(Boolean).join("\nTry: ");
      marks.push({ from: from + text.length - text.trimStart().length, to, severity: "error", message });
    }
    this.view.dispatch(setDiagnostics(state, marks));
  }

  goTo(line: number): void {
    const { doc } = this.view.state;
    this.view.dispatch({ selection: { anchor: doc.line(Math.min(Math.max(line, 1), doc.lines)).from }, scrollIntoView: true });
  }

  focus(): void {
    this.view.focus();
  }

  private newState(path: string, doc: string): EditorState {
    const language = languageOf(path);
    const syntax = SYNTAX[language];
    const extensions = [
      basicSetup,
      oneDark,
      // Otherwise Enter after a whole word, such as `end`, would complete it instead of ending the line.
      autocompletion({ selectOnOpen: false, interactionDelay: 0 }),
      keymap.of([{ key: "Tab", run: complete }, indentWithTab]),
      lintGutter(),
      syntax,
      syntax.data.of({ autocomplete: completions(language) }),
      syntax.data.of({ autocomplete: completeAnyWord }),
      EditorView.contentAttributes.of({ "aria-label": path }),
      EditorView.updateListener.of((update) => {
        const isOwn = update.transactions.some((change) => change.docChanged && !change.annotation(Transaction.remote));
        if (isOwn) this.onEdit(path, update.state.doc.toString());
      }),
    ];
    return EditorState.create({ doc, extensions });
  }
}
