// The page's own few words, which the program sends in the player's language.

import { setText } from "./dom.js";
import { call } from "./link.js";

/** @type {Record<string, string>} */
export const words = {};

export async function loadWords() {
  const { language, languages, words: sent } = await call("words");
  Object.assign(words, sent);
  document.documentElement.lang = language;
  for (const each of document.querySelectorAll("[data-text]")) setText(each, words[each.getAttribute("data-text") ?? ""]);
  for (const each of document.querySelectorAll("[data-label]")) each.setAttribute("aria-label", words[each.getAttribute("data-label") ?? ""]);
  for (const list of document.querySelectorAll("select")) {
    list.replaceChildren(...Object.entries(languages).map(([code, name]) => new Option(name, code)));
    list.value = language;
  }
}
