// Lines that apply only under some rules. Each has its condition in `data-when`: `When` in play/sheet/reference.py.
import { presets } from "../i18n.js";
import { ADDED_SETTINGS, canonical } from "../scoring/rounds.js";

/**
 * Show the lines that apply, and hide the rest.
 * @type {(rules: Partial<Rules>, players: number | string) => void}
 */
export function showLinesFor(rules, players) {
  const [preset = null] = Object.entries(presets()).find(([, each]) => canonical(each) === canonical(rules)) ?? [];
  /** @type {Record<string, unknown>} */
  const values = { ...ADDED_SETTINGS, ...rules, players, preset };
  for (const line of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-when]"))) {
    const when = /** @type {Record<string, unknown[]>} */ (JSON.parse(line.dataset.when ?? ""));
    line.hidden = !Object.entries(when).every(([name, allowed]) => allowed.includes(values[name]));
    // The markup has one sentence for every round limit.
    if (when.round_limit && !line.hidden) line.textContent = line.textContent.replace(/\d+/, String(rules.round_limit));
  }
}
