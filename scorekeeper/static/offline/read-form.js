// The JavaScript twin of NewGameForm: a new game's fields as a game. What it accepts, the server must.

import { say } from "../i18n.js";
import { afterRounds, NO_START, setStart } from "../scoring/edits.js";
import { cleanName, nameKey } from "../scoring/names.js";
import { namesFault, readWhole, wrong } from "../setup/read-forms.js";
import { readRoundsBefore, readRules, readStart } from "../setup/read-setup.js";

const SEATS = [0, 1, 2, 3];

/** @type {(fields: URLSearchParams, classic: Rules, roster: { name: string, person: string }[]) => Game | Fault} */
export function readForm(fields, classic, roster) {
  const typed = SEATS.map((seat) => cleanName(fields.get(`players-${seat}`) ?? ""));
  const taken = SEATS.filter((seat) => nameKey(typed[seat]));
  const badName = namesFault(
    taken.map((seat) => [`players-${seat}`, typed[seat]]),
    roster,
  );
  if (badName) return badName;
  if (taken.length < 2) return wrong(`players-${taken.includes(0) ? 1 : 0}`, say("Enter at least two names."));
  const [rules, dealer] = [readRules(fields, classic), Number(fields.get("first_dealer"))];
  if ("fault" in rules) return rules;
  if (dealer && !taken.includes(dealer))
    return wrong("first_dealer", say("The first dealer must be one of the players."));
  const pairs = taken.length === SEATS.length && fields.get("pairs") === "true";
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
  const game = {
    players,
    ...(pairs && { pairs }),
    rules,
    first_dealer: Math.max(0, taken.indexOf(dealer)),
    rounds: [],
  };
  return setStart(afterRounds(game, paper.rounds_before), start);
}
