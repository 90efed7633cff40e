import { fetchWords } from "../common/browser.js";
import { learn } from "../wording/reasons.js";

/** @type {Promise<void> | undefined} */
let learnt;

/** Learn the catalog that the page names. */
export function learnWords() {
  learnt ??= fetchWords(document.querySelector("[data-words]")?.getAttribute("data-words") ?? "", false).then(learn);
  return learnt;
}
