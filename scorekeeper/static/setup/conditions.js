// Lines that apply only under some rules. Each has its condition in `data-when`: `When` in play/sheet/reference.py.
import { ADDED_SETTINGS } from "../scoring/rounds.js";

/**
 * Show the lines that apply, and hide the rest.
 * @type {(rules: Partial<Rules>, players: number | string) => void}
 */
export function showLinesFor(rules, players) {
  /** @type {Record<string, unknown>} */
  const values = { ...ADDED_SETTINGS, ...rules, players };
  for (const line of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-when]"))) {
    const when = /** @type {Record<string, unknown[]>} */ (JSON.parse(line.dataset.when ?? ""));
    line.hidden = !Object.entries(when).every(([name, allowed]) => allowed.includes(values[name]));
  }
}
