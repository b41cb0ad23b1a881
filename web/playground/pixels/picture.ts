// Drawing on pixels.

export interface Picture {
  width: number;
  height: number;
  /** RGBA. */
  data: Uint8ClampedArray<ArrayBuffer>;
}

export type Point = [x: number, y: number];
/** 0xRRGGBBAA. */
export type Color = number;

export const CLEAR: Color = 0;

export const blankPicture = (width: number, height: number): Picture => ({ width, height, data: new Uint8ClampedArray(width * height * 4) });
export const copyOf = (picture: Picture): Picture => ({ ...picture, data: picture.data.slice() });
export const isInside = ({ width, height }: Picture, [x, y]: Point): boolean => x >= 0 && y >= 0 && x < width && y < height;

/** Every transparent pixel is `CLEAR`, whatever colour it hides. */
export function colorAt({ width, data }: Picture, [x, y]: Point): Color {
  const color = new DataView(data.buffer).getUint32((y * width + x) * 4);
  return color & 0xff ? color : CLEAR;
}

export function plot(picture: Picture, points: Iterable<Point>, color: Color): void {
  const pixels = new DataView(picture.data.buffer);
  for (const point of points) if (isInside(picture, point)) pixels.setUint32((point[1] * picture.width + point[0]) * 4, color);
}

export function* line([x0, y0]: Point, [x1, y1]: Point): Iterable<Point> {
  const steps = Math.max(Math.abs(x1 - x0), Math.abs(y1 - y0), 1);
  for (let step = 0; step <= steps; step++) yield [Math.round(x0 + ((x1 - x0) * step) / steps), Math.round(y0 + ((y1 - y0) * step) / steps)];
}

export function* rectangle([x0, y0]: Point, [x1, y1]: Point): Iterable<Point> {
  for (const y of [y0, y1]) yield* line([x0, y], [x1, y]);
  for (const x of [x0, x1]) yield* line([x, y0], [x, y1]);
}

/** The edge of the one that fills the box of these corners. */
export function* ellipse([x0, y0]: Point, [x1, y1]: Point): Iterable<Point> {
  const [left, right, top, bottom] = [Math.min(x0, x1), Math.max(x0, x1), Math.min(y0, y1), Math.max(y0, y1)];
  const holds = (x: number, y: number): boolean => Math.hypot((2 * x - left - right) / (right - left + 1), (2 * y - top - bottom) / (bottom - top + 1)) <= 1;
  for (let y = top; y <= bottom; y++) {
    for (let x = left; x <= right; x++) {
      if (holds(x, y) && !(holds(x - 1, y) && holds(x + 1, y) && holds(x, y - 1) && holds(x, y + 1))) yield [x, y];
    }
  }
}

export function fill(picture: Picture, start: Point, color: Color): void {
  if (!isInside(picture, start) || colorAt(picture, start) === color) return;
  const old = colorAt(picture, start);
  const waiting = [start];
  for (let point = waiting.pop(); point; point = waiting.pop()) {
    if (!isInside(picture, point) || colorAt(picture, point) !== old) continue;
    plot(picture, [point], color);
    const [x, y] = point;
    waiting.push([x + 1, y], [x - 1, y], [x, y + 1], [x, y - 1]);
  }
}

/** With more or less room at its right and bottom. */
export function resized(picture: Picture, width: number, height: number): Picture {
  const result = blankPicture(width, height);
  for (let y = 0; y < Math.min(height, picture.height); y++) {
    const start = y * picture.width * 4;
    result.data.set(picture.data.subarray(start, start + Math.min(width, picture.width) * 4), y * width * 4);
  }
  return result;
}

/** The most used first. */
export function colorsIn(picture: Picture): Color[] {
  const counts = new Map<Color, number>();
  const pixels = new DataView(picture.data.buffer);
  for (let at = 0; at < pixels.byteLength; at += 4) {
    const color = pixels.getUint32(at);
    if (color & 0xff) counts.set(color, (counts.get(color) ?? 0) + 1);
  }
  return [...counts].sort(([, a], [, b]) => b - a).map(([color]) => color);
}
