// What the playground has in localStorage: a few settings, and version 1's projects, which are read and never changed.

import { titleOf } from "../project/library";
import { hashOf, utf8 } from "../project/project";
import { checkVersion1, parseFields, type Version1 } from "../project/version-1";
import { VERSION_1_ID } from "./shelf";

const VERSION_1 = "gamehost-playground:";
const SETTINGS = "gamehost-playground-";

type Setting = "last" | "language" | "relay";

export interface OldProject {
  /** It follows the text, so work that a tab of the last release stores later comes over too. */
  id: string;
  /** The fragment that it was opened by. */
  fragment: string;
  name: string;
  text: string;
  /** Or the reason that it cannot be read. */
  parsed: Version1 | string;
}

/** In an iframe, any use of storage may throw. */
function everything(): Record<string, string> {
  try {
    return { ...localStorage };
  } catch {
    return {};
  }
}

function item(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

export const setting = (name: Setting): string | null => item(SETTINGS + name);

export function setSetting(name: Setting, value: string): void {
  try {
    localStorage.setItem(SETTINGS + name, value);
  } catch {
    // It is only a convenience.
  }
}

export const lastOpenedInVersion1 = (): string | null => item(`${VERSION_1}last`);

export function oldProjects(): OldProject[] {
  const stored = Object.entries(everything()).filter(([key]) => key.startsWith(VERSION_1) && key !== `${VERSION_1}last`);
  return stored.sort().map(([key, text]) => {
    const [id, fragment] = [VERSION_1_ID + hashOf(utf8(key + text)), key.slice(VERSION_1.length)];
    const suffix = fragment.startsWith("code=") ? ", from a link" : "";
    try {
      const parsed = checkVersion1(parseFields(text));
      return { id, fragment, name: titleOf(parsed.origin) + suffix, text, parsed };
    } catch (error) {
      return { id, fragment, name: suffix ? `A game${suffix}` : titleOf(fragment), text, parsed: (error as Error).message };
    }
  });
}
