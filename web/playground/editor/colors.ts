// A picker before each colour in the code.

import { Decoration, type DecorationSet, type EditorView, MatchDecorator, ViewPlugin, type ViewUpdate, WidgetType } from "@codemirror/view";

import { adjust } from "./adjusting";
import { entryOf } from "./api";

const COLOR = /\b0x[\da-fA-F]{6}\b|(["'])#(?:[\da-fA-F]{3}|[\da-fA-F]{6}|[\da-fA-F]{8})\1|(?<![\w.:])(?:colors(?:\.|::)\w+|rgb\(\s*\d+\s*,\s*\d+\s*,\s*\d+(?=\s*[,)]))/g;

/** As `#rrggbb`, which is all that the browser's picker takes. */
function valueOf(code: string): string | undefined {
  if (code.startsWith("colors")) return entryOf(code)?.color;
  if (code.startsWith("rgb")) return `#${(code.match(/\d+/g) ?? []).map((part) => Math.min(Number(part), 255).toString(16).padStart(2, "0")).join("")}`;
  const digits = code.replace(/^0x|["'#]/gi, "").toLowerCase();
  return `#${digits.length === 3 ? digits.replace(/./g, "$&$&") : digits.slice(0, 6)}`;
}

/** In the form that `code` has, and with its opacity. */
function rewritten(code: string, value: string): string {
  const digits = value.slice(1);
  if (code.startsWith("rgb")) return `rgb(${(digits.match(/../g) ?? []).map((part) => parseInt(part, 16)).join(", ")}`;
  if (/^0x/i.test(code)) return `0x${/[A-F]/.test(code) ? digits.toUpperCase() : digits}`;
  if (code.startsWith("colors")) return `"${value}"`;
  return code.charAt(0) + value + (code.length === '"#rrggbbaa"'.length ? code.slice(-3) : code.charAt(0));
}

class Swatch extends WidgetType {
  constructor(private readonly value: string) {
    super();
  }

  override eq(other: Swatch): boolean {
    return other.value === this.value;
  }

  toDOM(view: EditorView): HTMLElement {
    const input = Object.assign(document.createElement("input"), { type: "color", className: "swatch", tabIndex: -1, ariaLabel: "Change this colour" });
    input.value = this.value;
    input.addEventListener("input", () => {
      const from = view.posAtDOM(input);
      const [code] = new RegExp(COLOR.source, "y").exec(view.state.sliceDoc(from, view.state.doc.lineAt(from).to)) ?? [];
      if (code) adjust(view, from, from + code.length, rewritten(code, input.value));
    });
    return input;
  }

  /** A new element would close the picker that is making the change. */
  override updateDOM(input: HTMLInputElement): boolean {
    input.value = this.value;
    return true;
  }
}

const matcher = new MatchDecorator({
  regexp: COLOR,
  decorate(add, from, _, [code]) {
    const value = valueOf(code);
    if (value) add(from, from, Decoration.widget({ widget: new Swatch(value), side: -1 }));
  },
});

export const colorPickers = ViewPlugin.define(
  (view): { swatches: DecorationSet; update(update: ViewUpdate): void } => ({
    swatches: matcher.createDeco(view),
    update(update) {
      if (update.docChanged || update.viewportChanged) this.swatches = matcher.createDeco(update.view);
    },
  }),
  { decorations: ({ swatches }) => swatches },
);
