// Files that a person has chosen, dropped or pasted.

import { MOST_FILES } from "./paths";
import { Content } from "./project";

export interface Incoming {
  /** From the folder that was given, whose own name comes first. */
  path: string;
  size: number;
  read(): Promise<Content>;
}

/** What systems, editors and gamehost itself leave in a folder. */
export function isClutter(path: string): boolean {
  return /(^|\/)(\.[^./]|(__MACOSX|node_modules)(\/|$)|(Thumbs\.db|desktop\.ini)$)/i.test(path);
}

export function incoming(file: File, path = file.webkitRelativePath || file.name): Incoming {
  const read = async (): Promise<Content> => {
    const bytes = await file.arrayBuffer().catch(() => Promise.reject(new Error(`${path} cannot be read`)));
    return new Content(new Uint8Array(bytes));
  };
  // macOS gives accents as separate marks, which nobody types.
  return { path: path.normalize(), size: file.size, read };
}

/** Call it during the event, after which the browser takes the items away. */
export async function dropped(transfer: DataTransfer): Promise<Incoming[]> {
  const items = [...transfer.items].filter(({ kind }) => kind === "file").map((item) => [item.webkitGetAsEntry(), item.getAsFile()] as const);
  const found: Incoming[] = [];
  const walk = async (entry: FileSystemEntry): Promise<void> => {
    if (isClutter(entry.name)) return;
    if (found.length >= MOST_FILES) throw new Error(`that is over ${MOST_FILES} files, which is all that a project can have`);
    if (entry.isFile) {
      found.push(incoming(await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle)), entry.fullPath.slice(1)));
      return;
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    for (;;) {
      const batch = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
      if (batch.length === 0) return;
      for (const inner of batch) await walk(inner);
    }
  };
  for (const [entry, file] of items) {
    if (entry?.isDirectory) await walk(entry);
    else if (file) found.push(incoming(file));
  }
  return found;
}

/** Notepad and PowerShell may save UTF-16, which a game reads and the editor does not. Anything else is left as it is. */
export async function editable(content: Content): Promise<Content> {
  if (content.text !== null || ![0xfeff, 0xfffe].includes((content.bytes[0] ?? 0) * 256 + (content.bytes[1] ?? 0))) return content;
  const reader = new FileReader();
  await new Promise((resolve) => Object.assign(reader, { onloadend: resolve }).readAsText(new Blob([content.bytes])));
  return typeof reader.result === "string" && !/[\0\ufffd]/.test(reader.result) ? Content.of(reader.result) : content;
}

/** A picture that the browser reads and a game does not, such as a WebP, as a PNG. */
export async function asPng({ bytes }: Content): Promise<Content> {
  const picture = await createImageBitmap(new Blob([bytes]));
  const canvas = new OffscreenCanvas(picture.width, picture.height);
  canvas.getContext("2d")?.drawImage(picture, 0, 0);
  return new Content(new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer()));
}
