// Runs on each page of the site: the tabs for Lua and Rhai, the buttons, and colours for Rhai.

import type { Language } from "../../playground/project/project";
import { improveSearch } from "./search";

/** mdBook's. */
declare const path_to_root: string;
declare const hljs: { highlight: (language: string, code: string, forgiving: boolean) => { value: string } };

const NAMES: Record<Language, string> = { lua: "Lua", rhai: "Rhai" };
const KEY = "gamehost-manual-language";

const all = <T extends HTMLElement>(selector: string, within: ParentNode = document): T[] => [...within.querySelectorAll<T>(selector)];

function made<K extends keyof HTMLElementTagNameMap>(tag: K, fields: Partial<HTMLElementTagNameMap[K]>): HTMLElementTagNameMap[K] {
  return Object.assign(document.createElement(tag), fields);
}

/** Storage may be turned off, and then the choice lasts for this page. */
function remembered(choice?: Language): Language {
  try {
    if (choice) localStorage.setItem(KEY, choice);
    return localStorage.getItem(KEY) === "rhai" ? "rhai" : "lua";
  } catch {
    return choice ?? "lua";
  }
}

function show(language: Language): void {
  for (const tab of all(".tab")) tab.hidden = tab.dataset.language !== language;
  for (const button of all<HTMLButtonElement>(".bar button")) button.ariaPressed = String(button.value === language);
  for (const fold of all<HTMLDetailsElement>("details.rhai")) fold.open = language === "rhai";
}

function choose(language: Language, block: HTMLElement): void {
  // The examples above change their height, which must not move this one.
  const tabs = block.closest(".tabs") ?? block;
  const top = tabs.getBoundingClientRect().top;
  show(remembered(language));
  window.scrollBy(0, tabs.getBoundingClientRect().top - top);
  tabs.querySelector<HTMLElement>(`.tab:not([hidden]) button[value=${language}]`)?.focus({ preventScroll: true });
}

/** In a new tab, so that it takes the place of neither this page nor the reader's own game. */
const playgroundLink = (href: string, textContent: string): HTMLAnchorElement =>
  made("a", { className: "to-playground", href, textContent, target: "_blank" });

for (const block of all(".block")) {
  const { language, file, open, label = "" } = block.dataset;
  const bar = made("div", { className: "bar" });
  if (block.closest(".tab")?.querySelector(".block") === block) {
    for (const value of ["lua", "rhai"] as const) bar.append(made("button", { value, textContent: NAMES[value], onclick: () => choose(value, block) }));
  } else if (language && !file) {
    bar.append(made("span", { textContent: NAMES[language as Language] }));
  }
  if (file) bar.append(made("span", { className: "file", textContent: file }));
  if (open) bar.append(playgroundLink(open, label));
  block.prepend(bar);
}

for (const code of all("code.language-rhai")) code.innerHTML = hljs.highlight("rust", code.textContent, true).value;
// The course's marks on the lines to type.
for (const comment of all(".hljs-comment")) comment.classList.toggle("mark", /^(--|\/\/) (new|changed)\s*$/.test(comment.textContent));
// A click on a sprite's name saves it.
for (const link of all<HTMLAnchorElement>('main a[href$=".png"]')) link.download = "";
document.querySelector(".right-buttons")?.append(playgroundLink(`${path_to_root}playground/`, "Playground"));
improveSearch();
window.addEventListener("storage", ({ key }) => key === KEY && show(remembered()));
show(remembered());
// The hidden tabs were above it.
document.getElementById(decodeURIComponent(location.hash.slice(1)))?.scrollIntoView();
