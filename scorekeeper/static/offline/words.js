import { learn } from "../display/reasons.js";
import { wordsAt } from "../game/browser.js";

/** The catalog that the page names. */
export async function learnWords() {
  learn(await wordsAt(document.querySelector("[data-words]")?.getAttribute("data-words") ?? "", false));
}
