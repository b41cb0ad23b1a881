// Completion of names, of options' keys, of fixed strings and of files.

import { type Completion, completeAnyWord, type CompletionContext, type CompletionResult, type CompletionSource } from "@codemirror/autocomplete";

import { isTest, type Kind, kindOf } from "../project/paths";
import { type Files, isMain, type Language, languageOf } from "../project/project";
import { API, type Argument, docElement, type Entry, entryOf, type Field, lastPartOf, nameIn } from "./api";
import { type Bracket, surroundings } from "./brackets";

const KEYWORDS: Record<Language, string> = {
  lua: "and break continue do else elseif end false for function if in ipairs local nil not or pairs print repeat require return then true until while",
  rhai: "break const continue else false fn for if import in let loop print return switch true while",
};

/** What a path may name, by its function or its option. Any other may name any file but a script. */
const FILE_KINDS: [RegExp, Kind[]][] = [
  [/^(gfx\.sprite|assets\.(image|anim|slices)|icon|panel|image)/, ["picture", "sheet"]],
  [/^sound\./, ["sound", "module"]],
  [/\.map$/, ["map"]],
  [/^font$/, ["font"]],
  [/shader$/, ["shader"]],
  [/^sim\.load/, ["script"]],
];

const CONFIG: Field[] = API.filter(({ kind }) => kind === "config").map((entry) => ({ ...entry, name: lastPartOf(entry) }));

const isMap = (bracket: Bracket | undefined, language: Language): boolean => bracket?.opening === (language === "lua" ? "{" : "#{");

function argumentOf(call: Bracket | undefined, isInTest: boolean): Argument | undefined {
  return call?.opening === "(" ? entryOf(call.owner, isInTest)?.arguments?.[call.place] : undefined;
}

/** The keys that the innermost of `brackets` may have. */
export function fieldsIn(brackets: Bracket[], path: string): Field[] | undefined {
  const inner = brackets.at(-1);
  if (!isMap(inner, languageOf(path))) return undefined;
  if (brackets.length === 1) return inner?.owner === "config" ? CONFIG : undefined;
  const holder = argumentOf(brackets.at(-2), isTest(path)) ?? fieldsIn(brackets.slice(0, -1), path)?.find(({ name }) => name === inner?.owner);
  return holder?.fields;
}

function namesFor(path: string): Completion[] {
  const language = languageOf(path);
  const isOffered = (entry: Entry): boolean =>
    (language === "lua" || entry.in_rhai) && (isTest(path) || !entry.is_for_tests) && !["method", "other"].includes(entry.kind);
  const names = API.filter(isOffered).map((entry): Completion => ({
    label: nameIn(language, entry),
    type: entry.parameters ? "function" : "constant",
    detail: entry.parameters,
    info: () => docElement(entry.doc),
    boost: 1,
  }));
  return [...names, ...KEYWORDS[language].split(" ").map((label) => ({ label, type: "keyword" }))];
}

function strings(brackets: Bracket[], path: string, files: Files): Completion[] {
  const inner = brackets.at(-1);
  const field = fieldsIn(brackets, path)?.find(({ name }) => name === inner?.key);
  const argument = argumentOf(inner, isTest(path));
  const choices = ((field ?? argument)?.choices ?? []).map((label) => ({ label, type: "enum" }));
  if (inner?.owner === "require") {
    const modules = [...files.keys()].filter((other) => kindOf(other) === "script" && !isMain(other) && !isTest(other));
    return modules.map((other) => ({ label: other.replace(/\.\w+$/, "").replaceAll("/", "."), type: "namespace" }));
  }
  if (!/^(path|sound|music|map|font|shader|icon|panel|image)$/.test((field ?? argument)?.name ?? "")) return choices;
  const user = field?.name ?? inner?.owner.replace("::", ".") ?? "";
  const kinds = FILE_KINDS.find(([pattern]) => pattern.test(user))?.[1];
  const fitting = [...files].filter(([other, content]) => kinds?.includes(kindOf(other, content)) ?? kindOf(other) !== "script");
  return [...fitting.map(([label]) => ({ label, type: "text", boost: 1 })), ...choices];
}

export function completion(path: string, files: () => Files): CompletionSource {
  const [language, names] = [languageOf(path), namesFor(path)];
  const methods = API.filter(({ kind }) => kind === "method" && isTest(path)).map((entry): Completion => (
    { label: lastPartOf(entry), type: "method", detail: entry.parameters, info: () => docElement(entry.doc) }
  ));
  return async (context: CompletionContext): Promise<CompletionResult | null> => {
    const { brackets, isInComment, string } = surroundings(context.state.sliceDoc(0, context.pos), language);
    if (isInComment) return null;
    if (string !== null) return { from: context.pos - string.length, options: strings(brackets, path, files()), validFor: /^[^"']*$/ };

    const word = context.matchBefore(/\b[A-Za-z_]\w*((\.|::?)\w*)?/);
    const [from, inner, fields] = [word?.from ?? context.pos, brackets.at(-1), fieldsIn(brackets, path)];
    if (fields && inner?.key === null) {
      const options = fields.filter(({ name }) => !inner.keys.includes(name)).map(({ name, doc }): Completion => (
        { label: name, type: "property", apply: name + (language === "lua" ? " = " : ": "), info: doc && (() => docElement(doc)) }
      ));
      return word || context.explicit || context.matchBefore(/[{,] ?/) ? { from, options, validFor: /^\w*$/ } : null;
    }
    if (!word && !context.explicit) return null;

    const table = /^\w+(\.|::?)/.exec(word?.text ?? "")?.[0];
    if (table && names.some(({ label }) => label.startsWith(table))) {
      return { from, options: names.filter(({ label }) => label.startsWith(table)), validFor: /^\w+(\.|::?)\w*$/ };
    }
    const own = (await completeAnyWord(context))?.options ?? [];
    if (table) return { from: from + table.length, options: [...methods, ...own], validFor: /^\w*$/ };
    const taken = new Set(names.map(({ label }) => label));
    return { from, options: [...names, ...own.filter(({ label }) => !taken.has(label))], validFor: /^\w*$/ };
  };
}
