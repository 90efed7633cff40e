// The JavaScript twin of the forms that change a game's rules and its starting totals.

import { say } from "../i18n.js";
import { isOver, replay, roundsCounted } from "../scoring/engine.js";
import { canonical, sideNames } from "../scoring/rounds.js";
import { rulesFault } from "../scoring/setup-checks.js";
import { wrong } from "../setup/read-forms.js";
import { countRounds, readRoundsBefore, readRules, readStart } from "../setup/read-setup.js";

/**
 * Whether the game is from paper, and no rule has yet needed the number of its rounds there.
 * @param {Game} game
 */
export const asksRoundsBefore = (game) => Boolean(game.start) && !game.rounds_before && !countRounds(game.rules);

/** @type {(fields: URLSearchParams, game: Game) => Edit | Fault} */
export function readNewStart(fields, game) {
  const start = readStart(fields, [...sideNames(game).keys()], game.rules);
  if ("fault" in start) return start;
  const rounds = readRoundsBefore(fields, game.rules, start, game.rounds_before);
  return "fault" in rounds ? rounds : { kind: "start", start, ...rounds };
}

/** @type {(fields: URLSearchParams, game: Game) => Edit | Fault} */
export function readNewRules(fields, game) {
  const rules = readRules(fields, game.rules);
  if ("fault" in rules) return rules;
  if (canonical(rules) === canonical(game.rules))
    return wrong("preset", say("These are the rules that the game has now."));
  const sheet = replay(game);
  const number = roundsCounted(sheet) + Number(!isOver(sheet));
  if (rules.round_limit !== game.rules.round_limit && rules.round_limit && rules.round_limit < number)
    return wrong(
      "round_limit",
      say("The game has reached round %(number)s, so the limit cannot be lower.", { number }),
    );
  const rounds = readRoundsBefore(fields, rules, (asksRoundsBefore(game) && game.start) || [], game.rounds_before);
  if ("fault" in rounds) return rounds;
  const found = rulesFault({ ...game, rules });
  if (!found) return { kind: "rules", rules, ...rounds };
  const place = found.number ? `${say("Round %(number)s", { number: found.number })}: ` : "";
  return wrong("preset", place + found.fault);
}
