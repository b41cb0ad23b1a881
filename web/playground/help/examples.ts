// The reference's examples, as projects.

import { entryOf, nameIn } from "../editor/api";
import { libraryFile } from "../project/library";
import { Content, type Project } from "../project/project";

/** `address` is what follows `#reference=`, such as `gfx.circle.lua`. */
export async function openReferenceExample(address: string): Promise<Project> {
  const [, name = "", language] = /^(.*)\.(lua|rhai)$/.exec(address) ?? [];
  const entry = entryOf(name);
  if (!entry?.examples || (language !== "lua" && language !== "rhai")) throw new Error("there is no such example");
  const { files, assets } = entry.examples[language];
  const fetched = await Promise.all(assets.map(async (asset) => [`assets/${asset}`, await libraryFile(`examples/assets/${asset}`)] as const));
  return {
    name: `Example of ${nameIn(entry.in_rhai ? language : "lua", entry)}`,
    files: new Map([...files.map(({ path, text }) => [path, Content.of(text)] as const), ...fetched]),
    saves: { space: "reference", name: address.replaceAll(".", "_") },
  };
}
