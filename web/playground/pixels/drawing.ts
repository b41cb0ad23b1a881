// One picture in the pixel editor, with its strokes to undo.

import { signal, type Signal } from "@preact/signals";

import { Content } from "../project/project";
import { type Color, copyOf, ellipse, fill, line, type Picture, plot, type Point, rectangle } from "./picture";
import { decodePng, encodePng, sizeOfPng } from "./png";

export const LONGEST_SIDE = 512;
const UNDONE_AT_MOST = 200;

export type Brush = "pencil" | "fill" | "line" | "rectangle" | "ellipse";

/** `mayCrop` says that pixels may have been cut off. */
type Listener = (content: Content, mayCrop: boolean) => void;

const SHAPES = { line, rectangle, ellipse };

interface Stroke {
  brush: Brush;
  color: Color;
  before: Picture;
  first: Point;
  last: Point;
  hasChanged: boolean;
}

export class Drawing {
  readonly picture: Signal<Picture>;
  /** As files, which are far smaller than their pixels. */
  readonly past = signal<Content[]>([]);
  readonly future = signal<Content[]>([]);
  private stroke: Stroke | null = null;

  private constructor(
    public content: Content,
    private readonly onChange: Listener,
  ) {
    this.picture = signal(decodePng(content.bytes));
  }

  /** Nothing for a file that is too large to draw on, or is no PNG. */
  static of(content: Content, onChange: Listener): Drawing | null {
    if (!sizeOfPng(content.bytes)?.every((side) => side <= LONGEST_SIDE)) return null;
    try {
      return new Drawing(content, onChange);
    } catch {
      return null;
    }
  }

  begin(brush: Brush, color: Color, point: Point): void {
    this.stroke = { brush, color, before: this.picture.value, first: point, last: point, hasChanged: false };
    this.draw(this.stroke, point);
  }

  extend(point: Point): void {
    if (this.stroke && this.stroke.brush !== "fill") this.draw(this.stroke, point);
  }

  end(): void {
    this.stroke = null;
  }

  /** For a finger that turned out to be scrolling. */
  cancel(): void {
    if (this.stroke?.hasChanged) this.travel(this.past, signal([]));
    this.end();
  }

  replace(picture: Picture): void {
    this.remember();
    this.set(picture, new Content(encodePng(picture)), true);
  }

  undo(): void {
    this.travel(this.past, this.future);
  }

  redo(): void {
    this.travel(this.future, this.past);
  }

  private draw(stroke: Stroke, point: Point): void {
    const { brush, color, before, first, last } = stroke;
    const picture = copyOf(brush === "pencil" ? this.picture.value : before);
    if (brush === "fill") fill(picture, point, color);
    else plot(picture, brush === "pencil" ? line(last, point) : SHAPES[brush](first, point), color);
    stroke.last = point;
    const shown = this.picture.value.data;
    if (picture.data.every((part, place) => part === shown[place])) return;
    if (!stroke.hasChanged) this.remember();
    stroke.hasChanged = true;
    this.set(picture, new Content(encodePng(picture)));
  }

  private travel(from: Signal<Content[]>, to: Signal<Content[]>): void {
    const content = from.value.at(-1);
    if (!content) return;
    this.end();
    [from.value, to.value] = [from.value.slice(0, -1), [...to.value, this.content]];
    this.set(decodePng(content.bytes), content);
  }

  private remember(): void {
    [this.past.value, this.future.value] = [[...this.past.value, this.content].slice(-UNDONE_AT_MOST), []];
  }

  private set(picture: Picture, content: Content, mayCrop = false): void {
    [this.picture.value, this.content] = [picture, content];
    this.onChange(content, mayCrop);
  }
}
