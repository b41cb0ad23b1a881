// A whole project in an address. `docs/playground.md` has the format.

import { base64, base64urlnopad } from "@scure/base";

import { type Index, libraryFile, loadIndex } from "./library";
import { checkSizes, flawOfPath, kindOf, MOST_FILES, size, sizesOf } from "./paths";
import { type Bytes, Content, hashOf, isMain, type Project, tidyName, utf8 } from "./project";
import { checkVersion1, type Fields, LINK_VERSION, migrate, parseFields } from "./version-1";

/** Firefox opens no address over 1 MiB. */
const LONGEST_LINK = 1_000_000;
/** What a link may grow to. A small one can hold far more. */
const UNPACKED_BYTES = 8 << 20;

type Entry = { path: string } & ({ text: string } | { base64: string } | { library: string; hash: string });

export interface Received {
  project: Project;
  /** The files that it takes from the library, which has changed them since. */
  differing: string[];
}

async function piped(bytes: Uint8Array, ...steps: ReadableWritablePair<Bytes, BufferSource>[]): Promise<Bytes> {
  const stream = steps.reduce((stream, step) => stream.pipeThrough(step), new Blob([bytes as Bytes]).stream());
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

function limited(most: number): TransformStream<BufferSource, Bytes> {
  return new TransformStream({
    transform(piece: Bytes, stream) {
      most -= piece.length;
      if (most < 0) throw new RangeError();
      stream.enqueue(piece);
    },
  });
}

/** Outside a page, give the `index` of the playground that the link is for. */
export async function toLink({ name, files }: Pick<Project, "name" | "files">, index?: Index): Promise<string> {
  const sources = new Map(Object.entries((index ?? (await loadIndex())).hashes).map(([path, hash]) => [hash, path]));
  const own: [string, number][] = [];
  const entries = [...files].map(([path, { bytes, text, hash }]): Entry => {
    const library = sources.get(hash);
    if (library !== undefined && kindOf(path) !== "script") return { path, library, hash };
    own.push([path, bytes.length]);
    // Text that has lost a byte order mark would not be the same file.
    return text !== null && utf8(text).length === bytes.length ? { path, text } : { path, base64: base64.encode(bytes) };
  });
  const json = utf8(JSON.stringify({ version: LINK_VERSION, name, files: entries }));
  const code = json.length <= UNPACKED_BYTES ? base64urlnopad.encode(await piped(json, new CompressionStream("deflate-raw"))) : null;
  if (code !== null && code.length <= LONGEST_LINK) return code;
  const largest = own.sort(([, a], [, b]) => b - a).slice(0, 3).map(([path, bytes]) => `${path} (${size(bytes)})`);
  throw new Error(`This game is too large for a link. Its largest files are ${largest.join(", ")}. Export it instead.`);
}

/** Anyone can write a link, so nothing about it is taken on trust. */
export async function fromLink(code: string): Promise<Received> {
  let json: Bytes;
  try {
    json = await piped(base64urlnopad.decode(code), new DecompressionStream("deflate-raw"), limited(UNPACKED_BYTES));
  } catch {
    throw new Error("it is damaged or cut short");
  }
  const fields = parseFields(new TextDecoder().decode(json));
  const received = fields.version === LINK_VERSION ? await read(fields) : { project: await migrate(checkVersion1(fields)), differing: [] };
  const { project } = received;
  checkSizes(sizesOf(project.files));
  return { ...received, project: { ...project, saves: { space: hashOf(json), name: project.saves.name } } };
}

function decoded(path: string, encoded: unknown): Content {
  try {
    return new Content(base64.decode(encoded as string) as Bytes);
  } catch {
    throw new Error(`its ${path} is damaged`);
  }
}

async function read({ name, files: entries }: Fields): Promise<Received> {
  if (typeof name !== "string" || !Array.isArray(entries) || entries.length > MOST_FILES) throw new Error("it is damaged");
  const fetched = new Map<string, Promise<Content>>();
  const differing: string[] = [];
  const contentOf = async (path: string, { text, base64: encoded, library, hash }: Fields): Promise<Content> => {
    if (typeof text === "string") return Content.of(text);
    if (typeof library !== "string") return decoded(path, encoded);
    const fetching = fetched.get(library) ?? libraryFile(library);
    fetched.set(library, fetching);
    const content = await fetching;
    if (content.hash !== hash) differing.push(path);
    return content;
  };
  const pairs = await Promise.all((entries as unknown[]).map(async (entry) => {
    const { path, ...rest } = Object(entry) as Fields;
    if (typeof path !== "string" || flawOfPath(path) !== null) throw new Error("the name of one of its files is damaged");
    return [path, await contentOf(path, rest)] as const;
  }));
  const files = new Map(pairs);
  if (pairs.filter(([path]) => isMain(path)).length !== 1) throw new Error("it must have one main file");
  return { project: { name: tidyName(name), files, saves: { space: "", name: "game" } }, differing };
}
