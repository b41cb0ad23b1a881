// Folders, for the build.

import fs from "node:fs";
import path from "node:path";

/** Sorted paths from `folder`, with no hidden ones. */
export function filesIn(folder: string): string[] {
  const entries = fs.readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !name.startsWith("."));
  return entries.flatMap((entry) => entry.isDirectory() ? filesIn(path.join(folder, entry.name)).map((file) => `${entry.name}/${file}`) : entry.name).sort();
}

export function write(folder: string, file: string, contents: string | Uint8Array): void {
  fs.mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
  fs.writeFileSync(path.join(folder, file), contents);
}
