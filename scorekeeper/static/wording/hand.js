// The JavaScript twin of hand.py.
import { N_, say, term } from "../i18n.js";
import { needs } from "../scoring/needs.js";
import { DECK, seatsOf, wholeDeckCounts } from "../scoring/rounds.js";
import { contractOf, marriagesLine, trumpsOf } from "./sentences.js";

/** @type {(draft: Draft, marriages: Marriages, game: Game) => Hand} */
export function hand(draft, marriages, game) {
  const [{ bidder = 0, bid = 0 }, { players }] = [draft, game];
  const trumps = trumpsOf(marriages);
  const about = trumps ? term(`trumps.${trumps}`) : say("%(name)s leads", { name: players[bidder] });
  const contract = contractOf(draft, players);
  const scored = marriagesLine(marriages, players);
  const [cards, points, possible] = needs(bidder, bid, marriages, game);
  /** @type {(needs: string, stop?: string) => Hand} */
  const saying = (needs, stop) => ({ trumps, about, contract, marriages: scored, needs, stop: stop ?? null });
  if (!cards) return saying(say("The marriages have made it"));
  if (!possible) return saying(say("It can no longer be made"));
  const married = Object.values(marriages).some((seat) => seatsOf(game, bidder).includes(seat));
  if (cards > DECK) return saying(married ? say("Needs another marriage") : say("Needs a marriage"));
  const stop =
    players.length > 2
      ? N_("The others stop it with %(points)s")
      : wholeDeckCounts(game)
        ? N_("The opponent stops it with %(points)s")
        : N_("The opponent stops it for sure with %(points)s");
  return saying(say("Needs %(points)s in cards", { points: cards }), say(stop, { points }));
}
