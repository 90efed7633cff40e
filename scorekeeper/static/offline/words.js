import { learn } from "../display/reasons.js";
import { fetchWords } from "../game/browser.js";

/** The catalog that the page names. */
export async function learnWords() {
  learn(await fetchWords(document.querySelector("[data-words]")?.getAttribute("data-words") ?? "", false));
}
