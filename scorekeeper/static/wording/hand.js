// The JavaScript twin of hand.py.
import { say, term } from "../i18n.js";
import { needs } from "../scoring/needs.js";
import { DECK, wholeDeckCounts } from "../scoring/rounds.js";
import { draftTitle, marriagesLine, trumpsOf } from "./sentences.js";

/** @type {(draft: Draft, marriages: Marriages, sheet: Sheet) => Hand} */
export function hand(draft, marriages, { game, golden }) {
  const [{ bidder = 0, bid = 0 }, { players }] = [draft, game];
  const trumps = trumpsOf(marriages);
  const said = {
    trumps,
    about: trumps ? term(`trumps.${trumps}`) : say("%(name)s leads", { name: players[bidder] }),
    doubled: draft.dark ? term("tag.dark") : golden ? term("tag.golden") : null,
    contract: draftTitle(draft, players),
    marriages: marriagesLine(marriages, players),
  };
  const [cards, points, possible] = needs(bidder, bid, marriages, game);
  /** @type {(needs: string, detail?: string) => Hand} */
  const saying = (needs, detail) => ({ ...said, needs, detail: detail ?? null });
  if (!cards) return saying(say("The marriages have made it"));
  if (!possible) return saying(say("It can no longer be made"));
  if (cards > DECK)
    return saying(say("Needs %(points)s", { points: cards }), say("Cards and marriages count towards it"));
  return saying(say("Needs %(points)s in cards", { points: cards }), stop(points, game));
}

/** @type {(points: number, game: Game) => string} */
function stop(points, game) {
  if (points === 1) return say("That is every point in the deck");
  if (game.players.length > 2) return say("The bid fails if the others take %(points)s", { points });
  if (wholeDeckCounts(game)) return say("The bid fails if the opponent takes %(points)s", { points });
  return say("It fails for sure if the opponent takes %(points)s", { points });
}
