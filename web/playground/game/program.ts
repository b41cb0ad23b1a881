// The one runtime that the playground's games and tools all run on.

import { signal } from "@preact/signals";

import { loadProgram } from "../../page/program";
import { once } from "../project/library";

export const PROGRAM_URL = new URL("runtime", document.baseURI).href;

/** Of its download, from 0 to 1. */
export const programProgress = signal(0);

export const program = once(() => {
  programProgress.value = 0;
  return loadProgram(PROGRAM_URL, ({ length }) => (programProgress.value += length / Number(document.body.dataset.bytes)));
});
