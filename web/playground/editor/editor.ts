// CodeMirror, with a document for each file that has been opened.

import { acceptCompletion, autocompletion, moveCompletionSelection, selectedCompletion } from "@codemirror/autocomplete";
import { indentWithTab } from "@codemirror/commands";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { Compartment, EditorState, type Extension, type StateEffect, Transaction } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { basicSetup } from "codemirror";

import type { Problem } from "../../page/protocol";
import { kindOf } from "../project/paths";
import { type Files, languageOf } from "../project/project";
import { isAdjustment } from "./adjusting";
import { stepOverClosers } from "./closing";
import { colorPickers } from "./colors";
import { completion } from "./completion";
import { hover, meaningAt } from "./hover";
import { handlePosition } from "./numbers";
import { syntaxOf, theme } from "./syntax";

export interface EditorHost {
  files: () => Files;
  /** A change that `isWhole` is not one key of several. */
  onEdit: (path: string, text: string, isWhole: boolean) => void;
  lookUp: (name: string) => void;
}

interface Hidden {
  state: EditorState;
  scroll: StateEffect<unknown>;
}

/** What depends on the file's name, which can change. */
const named = new Compartment();

/** Takes the chosen completion, or else the first. */
function complete(view: EditorView): boolean {
  if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view);
  return acceptCompletion(view);
}

/** The least change that makes it `text`, so the cursor stays where it is. Undo does not take it back. */
function following(state: EditorState, text: string): Transaction {
  const [old, wanted] = [state.doc.toString(), state.toText(text).toString()];
  const shorter = Math.min(old.length, wanted.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === wanted[head]) head++;
  while (head + tail < shorter && old.at(-1 - tail) === wanted.at(-1 - tail)) tail++;
  return state.update({
    changes: { from: head, to: old.length - tail, insert: wanted.slice(head, wanted.length - tail) },
    annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)],
  });
}

export class Editor {
  private readonly view = new EditorView();
  /** Those that are not showing keep their selection and their undo history here. */
  private readonly hidden = new Map<string, Hidden>();
  private problem: Problem | null = null;
  private path: string | null = null;
  /** What the document is known to be, which saves comparing it after each key. */
  private text: string | null = null;

  constructor(private readonly host: EditorHost) {}

  get element(): HTMLElement {
    return this.view.dom;
  }

  /** The name of ours that the cursor is on, while the editor has the keyboard. */
  get nameAtCursor(): string | undefined {
    const { state } = this.view;
    return this.path === null || !this.view.hasFocus ? undefined : meaningAt(state, state.selection.main.head, this.path)?.entry?.name;
  }

  /** With `text` as it is now, which another tab or an earlier version may have changed. */
  show(path: string, text: string): void {
    if (path === this.path && text === this.text) return;
    if (path !== this.path) {
      if (this.path !== null) this.hidden.set(this.path, { state: this.view.state, scroll: this.view.scrollSnapshot() });
      const { state = this.newState(path, text), scroll = EditorView.scrollIntoView(0) } = this.hidden.get(path) ?? {};
      this.path = path;
      this.view.setState(state);
      this.view.dispatch({ effects: scroll });
    }
    this.text = text;
    this.view.dispatch(following(this.view.state, text));
    this.mark(this.problem);
  }

  rename(from: string, to: string): void {
    const effects = named.reconfigure(this.extensionsFor(to));
    const hidden = this.hidden.get(from);
    this.hidden.delete(from);
    this.hidden.delete(to);
    if (this.path === from) {
      this.path = to;
      this.view.dispatch({ effects });
    } else if (hidden) {
      this.hidden.set(to, { ...hidden, state: hidden.state.update({ effects }).state });
    }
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
    const anchor = doc.line(Math.min(Math.max(line, 1), doc.lines)).from;
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
  }

  focus(): void {
    this.view.focus();
  }

  destroy(): void {
    this.view.destroy();
  }

  private extensionsFor(path: string): Extension {
    const { files, lookUp } = this.host;
    const autocomplete = completion(path, files);
    const help = [EditorState.languageData.of(() => [{ autocomplete }]), hover(path, lookUp), stepOverClosers(languageOf(path))];
    return [syntaxOf(path), EditorView.contentAttributes.of({ "aria-label": path }), kindOf(path) === "script" ? help : []];
  }

  private newState(path: string, doc: string): EditorState {
    const extensions = [
      // Otherwise Enter after a whole word, such as `end`, would complete it instead of ending the line.
      autocompletion({ selectOnOpen: false, interactionDelay: 0, icons: false }),
      basicSetup,
      theme,
      keymap.of([{ key: "Tab", run: complete }, indentWithTab]),
      lintGutter(),
      colorPickers,
      handlePosition,
      named.of(this.extensionsFor(path)),
      EditorView.updateListener.of(({ transactions, state }) => {
        const own = transactions.filter((change) => change.docChanged && !change.annotation(Transaction.remote));
        if (own.length === 0 || this.path === null) return;
        this.text = state.doc.toString();
        this.host.onEdit(this.path, this.text, own.every((change) => change.annotation(isAdjustment)));
      }),
    ];
    return EditorState.create({ doc, extensions });
  }
}
