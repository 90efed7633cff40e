// The forms for a game's rules and its starting totals. Their fields come from templates/offline/forms.html.

import { isOver, replay, roundsCounted } from "../scoring/engine.js";
import { canonical, modeOf, sideNames } from "../scoring/rounds.js";
import { rulesFault } from "../scoring/setup-checks.js";
import { fetchText } from "../sync/http.js";
import { say } from "../wording/reasons.js";
import "../setup/house-rules.js";
import { wrong } from "../setup/read-forms.js";
import { countRounds, presetFor, readRoundsBefore, readRules, readStart } from "../setup/read-setup.js";

/** @type {Document | undefined} */
let templates;

/** Fetch the fields, with their styles. False if the phone cannot. */
export async function prepare() {
  if (templates) return true;
  const { status, text } = await fetchText("/offline/forms");
  if (status !== 200) return false;
  templates = new DOMParser().parseFromString(text, "text/html");
  document.head.append(...templates.querySelectorAll("link[href*='/setup.'], link[href*='/figures.']"));
  return true;
}

/**
 * Whether the game is from paper, and no rule has yet needed the number of its rounds there.
 * @param {Game} game
 */
const asksRoundsBefore = (game) => game.start && !game.rounds_before && !countRounds(game.rules);

/** @type {(form: HTMLFormElement, game: Game) => void} */
export function fill(form, game) {
  const [{ rules, start }, names] = [game, sideNames(game)];
  const template = /** @type {HTMLTemplateElement} */ (
    templates?.getElementById(form.dataset.form === "rules" ? `rules-${modeOf(game)}` : `start-${names.length}`)
  );
  form.replaceChildren(document.importNode(template.content, true));
  form.querySelector(".no-js")?.remove();
  const rounds = /** @type {HTMLInputElement} */ (form.querySelector("[name=rounds_before]"));
  rounds.value = String(game.rounds_before ?? "");
  if (form.dataset.form === "rules") {
    if (!asksRoundsBefore(game)) rounds.closest("label")?.remove();
    return presetFor(form, rules).click();
  }
  for (const [seat, name] of names.entries()) {
    for (const heading of form.querySelectorAll(`[data-name="${seat}"]`)) heading.textContent = name;
    for (const input of /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll(`input.seat-${seat}`))) {
      input.value = String(start?.[seat][/** @type {keyof Standing} */ (input.name.split("-")[2])] || "");
      input.setAttribute("aria-label", `${name}: ${input.closest("fieldset")?.firstElementChild?.textContent}`);
    }
  }
}

/** @type {(name: string, fields: URLSearchParams, game: Game) => Edit | Fault} */
export function read(name, fields, game) {
  if (name === "start") {
    const start = readStart(fields, [...sideNames(game).keys()], game.rules);
    if ("fault" in start) return start;
    const rounds = readRoundsBefore(fields, game.rules, start, game.rounds_before);
    return "fault" in rounds ? rounds : { kind: "start", start, ...rounds };
  }
  const rules = readRules(fields, game.rules);
  if ("fault" in rules) return rules;
  if (canonical(rules) === canonical(game.rules)) return wrong("preset", "same_rules");
  const sheet = replay(game);
  const number = roundsCounted(sheet) + Number(!isOver(sheet));
  if (rules.round_limit !== game.rules.round_limit && rules.round_limit && rules.round_limit < number)
    return wrong("round_limit", "limit_passed", { number });
  const rounds = readRoundsBefore(fields, rules, (asksRoundsBefore(game) && game.start) || [], game.rounds_before);
  if ("fault" in rounds) return rounds;
  const found = rulesFault({ ...game, rules });
  if (!found) return { kind: "rules", rules, ...rounds };
  const place = found.number ? `${say("round", { number: found.number })}: ` : "";
  return wrong("preset", "text", { text: place + say(...found.fault) });
}
