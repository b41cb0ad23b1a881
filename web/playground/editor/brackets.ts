// Which calls and maps the cursor is inside. The languages' modes only colour, and give no tree to ask.

import type { Language } from "../project/project";

export interface Bracket {
  opening: string;
  /** The function that it calls, or the key or variable that it is the value of. */
  owner: string;
  /** How many commas have come inside it. */
  place: number;
  /** The key whose value has begun, since the last comma. */
  key: string | null;
  keys: string[];
}

export interface Surroundings {
  /** Outermost first. */
  brackets: Bracket[];
  isInComment: boolean;
  /** What has been typed of a string that is still open. */
  string: string | null;
}

const STRING = String.raw`"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?`;
const TOKENS: Record<Language, RegExp> = {
  lua: new RegExp(String.raw`(--(?:\[\[[^]*?(?:\]\]|$)|.*))|(${STRING}|\[\[[^]*?(?:\]\]|$))|\w+(?:[.:]\w+)*|[=~<>]=|\S`, "g"),
  rhai: new RegExp(String.raw`(//.*|/\*[^]*?(?:\*/|$))|(${STRING}|\x60[^\x60]*\x60?)|\w+(?:(?:\.|::)\w+)*|#\{|::|[=!<>]=|\S`, "g"),
};

/** `code` is all that comes before the cursor. */
export function surroundings(code: string, language: Language): Surroundings {
  const brackets: Bracket[] = [];
  let [last, beforeLast] = ["", ""];
  for (const { 0: token, 1: comment, 2: string, index } of code.matchAll(TOKENS[language])) {
    const isAtEnd = index + token.length === code.length;
    if (comment !== undefined) {
      if (isAtEnd) return { brackets, isInComment: true, string: null };
      continue;
    }
    if (string !== undefined && isAtEnd && (string.length === 1 || string.at(-1) !== string[0])) {
      return { brackets, isInComment: false, string: string.slice(1) };
    }
    const inner = brackets.at(-1);
    if (["(", "[", "{", "#{"].includes(token)) {
      brackets.push({ opening: token, owner: ["=", ":"].includes(last) ? beforeLast : last, place: 0, key: null, keys: [] });
    } else if ([")", "]", "}"].includes(token)) {
      brackets.pop();
    } else if (inner && token === ",") {
      [inner.place, inner.key] = [inner.place + 1, null];
    } else if (inner?.key === null && token === (language === "lua" ? "=" : ":")) {
      inner.keys.push((inner.key = last));
    }
    [last, beforeLast] = [token, last];
  }
  return { brackets, isInComment: false, string: null };
}
