// The JavaScript twin of the fields for a game's rules and its starting totals. What they accept, the server must.

import { say } from "../i18n.js";
import { NO_START } from "../scoring/edits.js";
import { ADDED_SETTINGS } from "../scoring/rounds.js";
import { startFault } from "../scoring/setup-checks.js";
import { readWhole, whole, wrong } from "./read-forms.js";

const [LONGEST_LIMIT, MOST_ROUNDS_BEFORE] = [99, 100000];

/**
 * The fields as a browser would send them for these rules.
 * @type {(rules: Rules) => Record<string, string>}
 */
export function filled({ barrel, lock, ...rest }) {
  const finish = barrel ? `barrel-${barrel}` : lock ? `lock-${lock}` : "none";
  return {
    finish,
    ...Object.fromEntries(Object.entries({ ...ADDED_SETTINGS, ...rest }).map(([name, value]) => [name, String(value)])),
  };
}

/**
 * A setting with no field is as in `usual`.
 * @type {(fields: URLSearchParams, usual: Rules) => Rules | Fault}
 */
export function readRules(fields, usual) {
  const [threshold, total] = (fields.get("finish") ?? "").split("-");
  const values = Object.entries({ ...ADDED_SETTINGS, ...usual }).map(([name, value]) => {
    // A switch that is on follows its hidden "false".
    const text = fields.getAll(name).at(-1)?.trim();
    if (name === "barrel" || name === "lock") return [name, name === threshold ? Number(total) : 0];
    if (text === undefined) return [name, value];
    if (typeof value === "number") return [name, whole(text || "0")];
    return [name, typeof value === "boolean" ? text === "true" : text];
  });
  /** @type {Rules} */
  const rules = Object.fromEntries(values);
  const bad = !(rules.round_limit >= 0 && rules.round_limit <= LONGEST_LIMIT);
  return bad
    ? wrong("round_limit", say("Enter a number from 1 to %(most)s, or leave it empty.", { most: LONGEST_LIMIT }))
    : rules;
}

/** @type {(fields: URLSearchParams, seats: number[], rules: Rules) => Standing[] | Fault} */
export function readStart(fields, seats, rules) {
  const start = [];
  for (const seat of seats) {
    const counts = { ...NO_START };
    for (const name of /** @type {(keyof Standing)[]} */ (Object.keys(counts))) {
      const count = readWhole(fields, `start-${seat}-${name}`);
      if (typeof count !== "number") return count;
      counts[name] = count;
    }
    const [name, fault] = startFault(counts, rules) ?? typedFault(counts, rules) ?? [];
    if (fault) return wrong(`start-${seat}-${name}`, fault);
    start.push(counts);
  }
  return start;
}

/**
 * Whether a round's number can change a score or the winner.
 * @param {Rules} rules
 */
export const countRounds = (rules) => rules.golden_rounds || rules.round_limit > 0;

/**
 * The rounds played on paper, which are required where a rule depends on them. A blank field keeps the `known` number.
 * @type {(fields: URLSearchParams, rules: Rules, start: Standing[], known?: number) => { rounds_before: number } | Fault}
 */
export function readRoundsBefore(fields, rules, start, known = 0) {
  const [name, rounds] = ["rounds_before", readWhole(fields, "rounds_before")];
  const needed = countRounds(rules) && !known && start.some((counts) => Object.values(counts).some(Boolean));
  if (!fields.get(name)?.trim())
    return needed
      ? wrong(name, say("Golden rounds and the round limit depend on this. Enter it, even if it is 0."))
      : { rounds_before: known };
  if (typeof rounds !== "number") return rounds;
  if (rounds < 0 || rounds > MOST_ROUNDS_BEFORE)
    return wrong(name, say("The rounds before the start go from 0 to %(most)s.", { most: MOST_ROUNDS_BEFORE }));
  const past = rounds !== known && rules.round_limit > 0 && rounds >= rules.round_limit;
  return past
    ? wrong(name, say("The game ends after round %(limit)s, so this must be less.", { limit: rules.round_limit }))
    : { rounds_before: rounds };
}

/** @type {(start: Standing, rules: Rules) => [count: string, fault: string] | null} */
function typedFault({ total, barrel_rounds: used }, { barrel }) {
  if (used && !barrel)
    return ["barrel_rounds", say("These rules have no barrel, so no barrel rounds can have been used.")];
  return used && total < barrel
    ? [
        "barrel_rounds",
        say("Only a player on the barrel, at %(barrel)s, has used barrel rounds. This total is %(total)s.", {
          barrel,
          total,
        }),
      ]
    : null;
}

/**
 * The radio button that stands for these rules in a form. A click on it has house-rules.js fill in the settings.
 * @type {(form: Element, rules: Rules) => HTMLElement}
 */
export function presetFor(form, rules) {
  const last = filled(rules);
  const radios = [.../** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("[name=preset]"))];
  const own = /** @type {HTMLElement} */ (radios.find(({ value }) => value === "last"));
  const same = radios.find((radio) => {
    const values = JSON.parse(radio.dataset.values ?? "");
    return radio !== own && Object.keys(last).every((name) => values[name] === last[name]);
  });
  own.dataset.values = JSON.stringify({ ...last, preset: "last", shown: "last" });
  own.closest("label")?.toggleAttribute("hidden", Boolean(same));
  return same ?? own;
}
