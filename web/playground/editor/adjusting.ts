// What the colour picker and the number's handle share.

import { Annotation } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";

/** Marks a change that is whole, unlike typing, so the game need not wait for more. */
export const isAdjustment = Annotation.define<true>();

export function adjust(view: EditorView, from: number, to: number, insert: string): void {
  if (view.state.sliceDoc(from, to) !== insert) view.dispatch({ changes: { from, to, insert }, annotations: isAdjustment.of(true) });
}
