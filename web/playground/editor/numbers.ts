// A click on a number shows a handle, which changes it as it is dragged. A key held with the mouse would not do, as Alt and
// a click is a Chromebook's right click, and a phone has neither.

import { type EditorState, StateField } from "@codemirror/state";
import { type EditorView, showTooltip, type TooltipView } from "@codemirror/view";

import { adjust, isAdjustment } from "./adjusting";

/** With its minus sign, unless that follows a value. */
const NUMBER = /(?:(?<![\w)\]-]\s*)-)?(?<![\w#]|(?<!\.)\.)\d+(?:\.(\d+))?(?![\w]|\.\d)/g;
const PIXELS_A_STEP = 4;
/** A longer one would not keep its digits. */
const LONGEST_NUMBER = 14;

interface Found {
  from: number;
  text: string;
  decimals: number;
}

function numberAt(state: EditorState, position: number): Found | null {
  const line = state.doc.lineAt(position);
  for (const { 0: text, 1: fraction = "", index } of line.text.matchAll(NUMBER)) {
    const from = line.from + index;
    if (from <= position && position <= from + text.length && text.length <= LONGEST_NUMBER) return { from, text, decimals: fraction.length };
  }
  return null;
}

function createHandle(view: EditorView): TooltipView {
  const dom = Object.assign(document.createElement("div"), { className: "handle", textContent: "◂ drag ▸", title: "Drag to change this number" });
  dom.addEventListener("pointerdown", (down) => {
    const found = numberAt(view.state, (view.state.field(handlePosition) ?? 0) + 1);
    if (!found) return;
    // The editor keeps the keyboard, so that Undo is at hand.
    down.preventDefault();
    dom.setPointerCapture(down.pointerId);
    const { from, decimals } = found;
    let { text } = found;
    const start = Number(text);
    // About a hundredth of it, and never less than its last digit.
    const step = Math.max(10 ** -decimals, 10 ** (Math.floor(Math.log10(Math.abs(start))) - 2));
    // In Lua, two minus signs would begin a comment.
    const gap = view.state.sliceDoc(from - 1, from) === "-" ? " " : "";
    dom.onpointermove = (move): void => {
      if (view.state.sliceDoc(from, from + text.length) !== text) return;
      const value = Number((start + step * Math.trunc((move.clientX - down.clientX) / PIXELS_A_STEP)).toFixed(decimals));
      const next = (value < 0 ? gap : "") + value.toFixed(decimals);
      adjust(view, from, from + text.length, next);
      text = next;
    };
  });
  dom.addEventListener("lostpointercapture", () => (dom.onpointermove = null));
  return { dom, offset: { x: -14, y: 4 } };
}

export const handlePosition: StateField<number | null> = StateField.define<number | null>({
  create: () => null,
  update(position, change) {
    if (change.annotation(isAdjustment)) return position === null ? null : change.changes.mapPos(position, -1);
    if (change.isUserEvent("select.pointer")) {
      const { empty, head } = change.state.selection.main;
      return empty ? (numberAt(change.state, head)?.from ?? null) : null;
    }
    return change.docChanged || change.selection ? null : position;
  },
  provide: (field) => showTooltip.from(field, (pos) => (pos === null ? null : { pos, above: true, create: createHandle })),
});
