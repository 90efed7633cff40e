import { learn } from "../display/reasons.js";
import { fetchWords } from "../game/browser.js";

/** @type {Promise<void> | undefined} */
let learnt;

/** Learn the catalog that the page names. */
export function learnWords() {
  learnt ??= fetchWords(document.querySelector("[data-words]")?.getAttribute("data-words") ?? "", false).then(learn);
  return learnt;
}
