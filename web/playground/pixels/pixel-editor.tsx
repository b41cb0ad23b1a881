// The pixel editor's tools, palette and canvas.

import { signal, useSignal } from "@preact/signals";
import { Circle, Eraser, type LucideIcon, PaintBucket, Pencil, Pipette, Redo2, Slash, Square, Undo2, ZoomIn, ZoomOut } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";

import { IconButton, useSize } from "../views/parts";
import { type Brush, type Drawing, LONGEST_SIDE } from "./drawing";
import { CLEAR, type Color, colorAt, colorsIn, isInside, type Point, resized } from "./picture";

type Tool = Brush | "eraser" | "picker";

const TOOLS: [Tool, label: string, key: string, LucideIcon][] = [
  ["pencil", "Pencil", "b", Pencil],
  ["eraser", "Eraser", "e", Eraser],
  ["fill", "Fill", "g", PaintBucket],
  ["line", "Line", "l", Slash],
  ["rectangle", "Rectangle", "r", Square],
  ["ellipse", "Ellipse", "o", Circle],
  ["picker", "Pick a colour", "i", Pipette],
];
const PALETTE = "14171f 4a5160 9aa3b2 ffffff 6b3e26 c98b5a ffd9a8 e5484d ff8a3d ffd84d 7bd84f 1f8a4c 5ce1e6 3b82f6 7c4dff ff7ac6"
  .split(" ").map((digits) => parseInt(`${digits}ff`, 16));
const OWN_COLORS = 16;
const MOST_ZOOM = 48;
const GRID_FROM_ZOOM = 8;
const STRIP_RATIO = 4;
const STRIP_ZOOM = 12;
const MARGIN = 24;
const ARROWS: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// They last from one picture to the next.
const tool = signal<Tool>("pencil");
const color = signal<Color>(0xff8a3dff);

const css = (color: Color): string => `#${color.toString(16).padStart(8, "0")}`;

function choose(chosen: Color): void {
  color.value = chosen;
  if (tool.value === "eraser" || tool.value === "picker") tool.value = "pencil";
}

function Palette({ drawing }: { drawing: Drawing }): JSX.Element {
  const own = useMemo(() => colorsIn(drawing.picture.peek()).filter((own) => !PALETTE.includes(own)).slice(0, OWN_COLORS), [drawing.past.value]);
  return (
    <div class="palette" role="group" aria-label="Colours">
      <input type="color" aria-label="Any colour" title="Any colour" value={css(color.value).slice(0, 7)}
        onInput={({ currentTarget }) => choose(parseInt(`${currentTarget.value.slice(1)}ff`, 16))} />
      {[...PALETTE, ...own].map((each) => (
        <button key={each} style={{ background: css(each) }} aria-label={css(each).replace(/ff$/, "")} aria-pressed={each === color.value} onClick={() => choose(each)} />
      ))}
    </div>
  );
}

function Sides({ drawing }: { drawing: Drawing }): JSX.Element {
  const picture = drawing.picture.value;
  const field = (side: "width" | "height", label: string): JSX.Element => (
    <input type="number" min={1} max={LONGEST_SIDE} required aria-label={label} title={label} value={picture[side]}
      onChange={({ currentTarget }) => {
        const wanted = { ...picture, [side]: currentTarget.valueAsNumber };
        if (currentTarget.reportValidity()) drawing.replace(resized(picture, wanted.width, wanted.height));
      }} />
  );
  return <span class="sides">{field("width", "Width")}×{field("height", "Height")}</span>;
}

export function PixelEditor({ drawing }: { drawing: Drawing }): JSX.Element {
  const picture = drawing.picture.value;
  const { width, height } = picture;
  const canvas = useRef<HTMLCanvasElement>(null);
  const [easel, room] = useSize<HTMLDivElement>();
  const chosenZoom = useSignal<number | null>(null);
  const cursor = useSignal<Point | null>(null);
  const fits = [(room.width - MARGIN) / width, (room.height - MARGIN) / height].map(Math.floor);
  // A strip of frames would be too small to draw on if all of it showed.
  const isStrip = Math.max(width, height) >= STRIP_RATIO * Math.min(width, height);
  const fitting = Math.max(Math.min(...fits), isStrip ? Math.min(Math.max(...fits), STRIP_ZOOM) : 1);
  const zoom = Math.min(Math.max(chosenZoom.value ?? fitting, 1), MOST_ZOOM);

  useLayoutEffect(() => canvas.current?.getContext("2d")?.putImageData(new ImageData(picture.data, width), 0, 0), [picture]);

  const pointOf = ({ clientX, clientY }: PointerEvent): Point => {
    const box = canvas.current?.getBoundingClientRect() ?? new DOMRect();
    return [Math.floor(((clientX - box.left) / box.width) * width), Math.floor(((clientY - box.top) / box.height) * height)];
  };
  const begin = (point: Point, erases: boolean): void => {
    if (tool.value === "picker") {
      const picked = isInside(picture, point) ? colorAt(picture, point) : CLEAR;
      if (picked !== CLEAR) choose(picked);
    } else {
      drawing.begin(tool.value === "eraser" ? "pencil" : tool.value, erases || tool.value === "eraser" ? CLEAR : color.value, point);
    }
  };
  const move = (point: Point): void => {
    if (String(point) === String(cursor.value)) return;
    cursor.value = point;
    drawing.extend(point);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.target instanceof HTMLInputElement) return;
    const [key, arrow, [x, y] = [0, 0]] = [event.key.toLowerCase(), ARROWS[event.key], cursor.value ?? undefined];
    const [named] = TOOLS.find((each) => each[2] === key) ?? [];
    if (event.ctrlKey || event.metaKey) {
      if (key !== "z" && key !== "y") return;
      if (key === "y" || event.shiftKey) drawing.redo();
      else drawing.undo();
    } else if (named) {
      tool.value = named;
    } else if (event.target !== canvas.current || !(arrow || key === " ")) {
      return;
    } else if (arrow) {
      move([Math.min(Math.max(x + arrow[0], 0), width - 1), Math.min(Math.max(y + arrow[1], 0), height - 1)]);
    } else if (!event.repeat) {
      begin((cursor.value = [x, y]), false);
    }
    event.preventDefault();
  };
  const shownCursor = cursor.value && isInside(picture, cursor.value) ? cursor.value : null;

  return (
    <div class="pixels" onKeyDown={onKeyDown} onKeyUp={({ key }) => key === " " && drawing.end()}>
      <div class="toolbar" role="toolbar" aria-label="Drawing tools">
        {TOOLS.map(([name, label, key, icon]) => (
          <IconButton key={name} icon={icon} label={label} keys={key.toUpperCase()} aria-pressed={tool.value === name} onClick={() => (tool.value = name)} />
        ))}
        <hr />
        <IconButton icon={Undo2} label="Undo" disabled={drawing.past.value.length === 0} onClick={() => drawing.undo()} />
        <IconButton icon={Redo2} label="Redo" disabled={drawing.future.value.length === 0} onClick={() => drawing.redo()} />
        <hr />
        <IconButton icon={ZoomOut} label="Zoom out" disabled={zoom === 1} onClick={() => (chosenZoom.value = Math.floor(zoom / 1.5))} />
        <IconButton icon={ZoomIn} label="Zoom in" disabled={zoom === MOST_ZOOM} onClick={() => (chosenZoom.value = Math.ceil(zoom * 1.5))} />
        <Sides drawing={drawing} />
      </div>
      <div class="easel" ref={easel}>
        <div class={zoom >= GRID_FROM_ZOOM ? "paper checked ruled" : "paper checked"} style={{ "--zoom": `${zoom}px`, width: `${width * zoom}px`, height: `${height * zoom}px` }}>
          <canvas ref={canvas} width={width} height={height} tabIndex={0} aria-label="The picture. Arrows move, and Space draws"
            onPointerDown={(event) => {
              if (!event.isPrimary) return drawing.cancel();
              event.currentTarget.setPointerCapture(event.pointerId);
              begin((cursor.value = pointOf(event)), event.button === 2);
            }}
            onPointerMove={(event) => event.isPrimary && move(pointOf(event))}
            onPointerCancel={() => drawing.cancel()}
            onLostPointerCapture={() => drawing.end()}
            onPointerLeave={() => (cursor.value = null)}
            onBlur={() => drawing.end()}
            onContextMenu={(event) => event.preventDefault()} />
          {shownCursor && <div class="cursor" style={{ left: `${shownCursor[0] * zoom}px`, top: `${shownCursor[1] * zoom}px` }} />}
        </div>
      </div>
      <Palette drawing={drawing} />
    </div>
  );
}
