// PNG files, to the exact pixel. A canvas would change those that are partly transparent, and some browsers add noise to it.

import { concatBytes } from "@noble/hashes/utils.js";
import { convertIndexedToRgb, decode, encode } from "fast-png";
import { Unzlib } from "fflate";

import type { Bytes } from "../project/project";
import { blankPicture, type Picture } from "./picture";

const SIGNATURE_BYTES = 8;
/** It unpacks to a thousand times this at most. */
const PIECE_BYTES = 4096;

export const encodePng = ({ width, height, data }: Picture): Bytes => new Uint8Array(encode({ width, height, data }));

/** From its header, so that a huge one is never unpacked. */
export function sizeOfPng(bytes: Bytes): [width: number, height: number] | null {
  if (bytes.length < 24 || new TextDecoder().decode(bytes.subarray(12, 16)) !== "IHDR") return null;
  const header = new DataView(bytes.buffer, bytes.byteOffset);
  return [header.getUint32(16), header.getUint32(20)];
}

/** The decoder unpacks all that it is given, however much. So it gets only the pixels, and only if they are no more than fit. */
function pixelChunks(bytes: Bytes): Uint8Array {
  const [width = 0, height = 0] = sizeOfPng(bytes) ?? [];
  // Eight bytes a pixel, and a few a row.
  let room = (8 * width + 8) * (height + 8);
  const counter = new Unzlib(({ length }) => {
    if ((room -= length) < 0) throw new Error("it holds more than its pixels");
  });
  const kept = [bytes.subarray(0, SIGNATURE_BYTES)];
  for (let at = SIGNATURE_BYTES; at < bytes.length; ) {
    const length = new DataView(bytes.buffer, bytes.byteOffset).getUint32(at);
    const [kind, data] = [String.fromCharCode(...bytes.subarray(at + 4, at + 8)), bytes.subarray(at + 8, at + 8 + length)];
    for (let piece = 0; kind === "IDAT" && piece < data.length; piece += PIECE_BYTES) counter.push(data.subarray(piece, piece + PIECE_BYTES));
    if (["IHDR", "PLTE", "tRNS", "IDAT", "IEND"].includes(kind)) kept.push(bytes.subarray(at, at + 12 + length));
    at = kind === "IEND" ? bytes.length : at + 12 + length;
  }
  return concatBytes(...kept);
}

export function decodePng(bytes: Bytes): Picture {
  const png = decode(pixelChunks(bytes));
  const most = 2 ** png.depth - 1;
  const picture = blankPicture(png.width, png.height);
  // Greys of under a byte are packed as a palette's indices are.
  const isIndexed = png.channels === 1 && (png.palette !== undefined || png.depth < 8);
  const palette = png.palette ?? Array.from({ length: isIndexed ? most + 1 : 0 }, (_, grey) => [grey]);
  const samples = isIndexed ? convertIndexedToRgb({ ...png, palette }) : png.data;
  const channels = samples.length / (png.width * png.height);
  const scale = isIndexed && png.palette ? 1 : 255 / most;
  for (let place = 0; place < png.width * png.height; place++) {
    const own = [...samples.subarray(place * channels, (place + 1) * channels)];
    const isKeyed = png.transparency !== undefined && own.every((sample, part) => sample === png.transparency?.[part]);
    const [first = 0, second = 0, third = 0] = own;
    const alpha = channels % 2 === 0 ? (own.at(-1) ?? 0) * scale : isKeyed ? 0 : 255;
    picture.data.set([...(channels < 3 ? [first, first, first] : [first, second, third]).map((sample) => sample * scale), alpha], place * 4);
  }
  return picture;
}
