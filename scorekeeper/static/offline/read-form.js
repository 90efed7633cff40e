// The JavaScript twin of NewGameForm: a new game's fields as a game. What it accepts, the server must.

import { say } from "../i18n.js";
import { afterRounds, NO_START, setStart } from "../scoring/edits.js";
import { readWhole, wrong } from "../setup/read-forms.js";
import { readSeats, SEATS } from "../setup/read-players.js";
import { readRoundsBefore, readRules, readStart } from "../setup/read-setup.js";

/** @type {(fields: URLSearchParams, classic: Rules, roster: Roster) => Game | Fault} */
export function readForm(fields, classic, roster) {
  const [seats, rules] = [readSeats(fields, roster), readRules(fields, classic)];
  if ("fault" in seats) return seats;
  if ("fault" in rules) return rules;
  const { typed, taken, dealer, pairs } = seats;
  const sides = pairs ? taken.slice(0, 2) : taken;
  const nameless = SEATS.filter((seat) => !sides.includes(seat))
    .flatMap((seat) => Object.keys(NO_START).map((name) => `start-${seat}-${name}`))
    .find((field) => readWhole(fields, field));
  if (nameless)
    return wrong(
      nameless,
      pairs
        ? say("A pair has one total. Enter the two totals in the first two columns.")
        : say("A total is carried over for a seat with no name."),
    );
  const start = readStart(fields, sides, rules);
  if ("fault" in start) return start;
  const paper = readRoundsBefore(fields, rules, start);
  if ("fault" in paper) return paper;
  const players = taken.map((seat) => typed[seat]);
  const game = { players, ...(pairs && { pairs }), rules, first_dealer: dealer, rounds: [] };
  return setStart(afterRounds(game, paper.rounds_before), start);
}
