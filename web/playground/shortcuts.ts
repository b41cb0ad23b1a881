// Keys, drops and pastes, wherever on the page they land.

import { signal } from "@preact/signals";

import { attempt } from "./dialogs";
import { receive } from "./file-actions";
import { openWorkspace } from "./navigation";
import { dropped, incoming } from "./project/incoming";
import type { Workspace } from "./workspace";

/** F11 stays the browser's. */
const DEVELOPMENT_KEY = /^F([1-35-9]|10|12)$/;

/** Whether files are being dragged over the page. */
export const isDragging = signal(false);

/** Says whether it has used the key. */
function useKey({ key, code, ctrlKey, metaKey, shiftKey, altKey, repeat }: KeyboardEvent, workspace: Workspace): boolean {
  const { game, editor } = workspace;
  const hasCommand = (ctrlKey || metaKey) && !altKey && !shiftKey;
  // A layout with no Latin letters has only the key's place.
  if (hasCommand && (/^[a-z]$/i.test(key) ? key.toLowerCase() === "s" : code === "KeyS")) {
    if (!repeat) void workspace.save();
  } else if (hasCommand && key === "Enter") {
    if (!game.hasKeyboard) game.focus();
    else workspace.focusFile();
  } else if (ctrlKey || metaKey || altKey || shiftKey || game.hasKeyboard || !DEVELOPMENT_KEY.test(key)) {
    return false;
  } else if (key === "F1" && editor.nameAtCursor !== undefined) {
    workspace.lookUp(editor.nameAtCursor);
  } else if (key === "F5" && game.phase.value.is !== "running") {
    void game.start();
  } else {
    game.press(key.toLowerCase());
    // Its console takes typing.
    if (key === "F2") game.focus();
  }
  return true;
}

const hasFiles = ({ dataTransfer }: DragEvent): boolean => dataTransfer?.types.includes("Files") ?? false;

/** They listen before the editor and the game can. */
export function beginShortcuts(): void {
  const listen = <Kind extends keyof WindowEventMap>(kind: Kind, use: (event: WindowEventMap[Kind]) => boolean): void => {
    window.addEventListener(kind, (event) => {
      if (!use(event)) return;
      event.preventDefault();
      event.stopPropagation();
    }, { capture: true });
  };
  listen("keydown", (event) => {
    // A game takes Tab, so this is the browser's way out of it.
    if (event.key === "Tab" && event.shiftKey && document.activeElement?.closest(".stage")) event.stopPropagation();
    const workspace = openWorkspace();
    return workspace !== null && !document.querySelector("dialog[open]") && useKey(event, workspace);
  });
  listen("dragover", (event) => (isDragging.value = hasFiles(event)));
  listen("dragleave", (event) => {
    if (event.relatedTarget === null) isDragging.value = false;
    return false;
  });
  listen("drop", (event) => {
    isDragging.value = false;
    if (!event.dataTransfer || !hasFiles(event)) return false;
    const folder = event.target instanceof Element ? event.target.closest<HTMLElement>("[data-folder]")?.dataset.folder : undefined;
    attempt("Nothing was added", dropped(event.dataTransfer).then((files) => receive(files, folder)));
    return true;
  });
  listen("paste", ({ clipboardData }) => {
    const files = [...(clipboardData?.files ?? [])];
    // A word processor or a spreadsheet copies a picture of its text, beside the text.
    const isText = clipboardData?.types.includes("text/html") && clipboardData.getData("text/plain").trim() !== "";
    if (files.length === 0 || isText) return false;
    receive(files.map((file) => incoming(file)), "", true);
    return true;
  });
}
