// The JavaScript twin of hand.py.
import { needs } from "../scoring/needs.js";
import { DECK, seatsOf, wholeDeckCounts } from "../scoring/rounds.js";
import { say } from "./reasons.js";
import { contractOf, marriagesLine, trumpsOf } from "./sentences.js";

/** @type {(draft: Draft, marriages: Marriages, game: Game) => Hand} */
export function hand(draft, marriages, game) {
  const [{ bidder = 0, bid = 0 }, { players }] = [draft, game];
  const trumps = trumpsOf(marriages);
  const about = trumps ? say(`trumps.${trumps}`) : say("leads", { name: players[bidder] });
  const contract = contractOf(draft, players);
  const scored = marriagesLine(marriages, players);
  const [cards, points, possible] = needs(bidder, bid, marriages, game);
  /** @type {(needs: string, stop?: string) => Hand} */
  const saying = (needs, stop) => ({ trumps, about, contract, marriages: scored, needs, stop: stop ?? null });
  if (!cards) return saying(say("made_already"));
  if (!possible) return saying(say("out_of_reach"));
  const married = Object.values(marriages).some((seat) => seatsOf(game, bidder).includes(seat));
  if (cards > DECK) return saying(say(married ? "needs_another" : "needs_one"));
  const stop = players.length > 2 ? "others_stop" : wholeDeckCounts(game) ? "opponent_stops" : "surely_stops";
  return saying(say("needs", { points: cards }), say(stop, { points }));
}
