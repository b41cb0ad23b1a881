// Reads version 1 of a stored project or a link, which has only scripts. Its other files were those beside its `origin`.

import { filesBeside, loadIndex, savePlaceOf, titleOf } from "./library";
import { folderOf, kindOf, nameOf, withMain } from "./paths";
import { Content, type Project } from "./project";

export const LINK_VERSION = 2;

export type Fields = Record<string, unknown>;

export interface Version1 {
  origin: string;
  scripts: [path: string, text: string][];
}

/** Of any version that is not newer than ours. The first release wrote none. */
export function parseFields(json: string): Fields {
  let fields: Fields;
  try {
    fields = { version: 1, ...(JSON.parse(json) as object) };
  } catch {
    throw new Error("it is damaged or cut short");
  }
  if (typeof fields.version === "number" && fields.version > LINK_VERSION) throw new Error("it is from a newer playground");
  return fields;
}

const isScript = (path: string): boolean => /^([\w-]+\/)*[\w-]+\.(lua|luau|rhai)$/.test(path);

export function checkVersion1({ version, origin, scripts }: Fields): Version1 {
  if (version !== 1 || typeof origin !== "string" || !isScript(origin)) throw new Error("it is damaged");
  const entries = Object.entries(scripts ?? {}) as [string, unknown][];
  const isWhole = entries.every(([path, text]) => isScript(path) && typeof text === "string");
  if (!isWhole || !entries.some(([path]) => path === nameOf(origin))) throw new Error("its files are damaged");
  return { origin, scripts: entries as [string, string][] };
}

/** Its origin may have left the library since. */
export async function migrate({ origin, scripts }: Version1): Promise<Project> {
  const { examples, hashes } = await loadIndex();
  const folder = folderOf(origin);
  const otherFolders = examples.map((other) => folderOf(other.origin)).filter((other) => other.length > folder.length);
  const isAsset = (path: string): boolean =>
    path.startsWith(folder) && kindOf(path) !== "script" && !/\/(snapshots|recordings)\//.test(path) &&
    !otherFolders.some((other) => path.startsWith(other));
  const assets = await filesBeside(origin, Object.keys(hashes).filter(isAsset));
  const files = new Map([...scripts.map(([path, text]) => [path, Content.of(text)] as const), ...assets]);
  return { name: titleOf(origin), files: withMain(files, nameOf(origin)), saves: savePlaceOf(origin) };
}
