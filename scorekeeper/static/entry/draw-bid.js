// Draws the entry's first screen: who won the bidding, and at what.

import { button, h, nameOf } from "../common/dom.js";
import { say, term } from "../i18n.js";
import { bidHints } from "../scoring/checks.js";
import { bidToWin, REACH } from "../scoring/needs.js";
import { DECK, highestBid, seatsOf, sideOf, takingPart } from "../scoring/rounds.js";
import { duty } from "../wording/sentences.js";
import { backKey, range } from "./draw-pad.js";
import { digitsFault } from "./pad.js";

/** What is usually played in a golden round. */
const GOLDEN_BID = 120;

/**
 * The bids that have a key without "Other". One that wins is always among them.
 * @type {(rules: Rules, wins: number | null) => number[]}
 */
function usualBids(rules, wins) {
  const usual = rules.bid_step === 5 ? [...range(100, 200, 5), 220] : range(100, 270, 10);
  return range(100, REACH, 5).filter((bid) => usual.includes(bid) || bid === wins);
}

/** @type {(entry: Entry, sheet: Sheet, setting: EntryContext) => Shape} */
export function bidStep(entry, sheet, setting) {
  const { game, people, fix } = setting;
  const { bidder, bid, dark } = entry.draft;
  const wins = bidder === undefined ? null : bidToWin(sheet, bidder, dark);
  const all = entry.bidding === "all";
  const bids = all ? range(100, highestBid(game.rules), 5) : usualBids(game.rules, wins);
  const fault = digitsFault(entry, game);
  /** @type {(action: string, chosen: number | undefined, seats: number[]) => Child} */
  const choice = (action, chosen, seats) =>
    seats.map((seat) =>
      button(`${action} ${seat}`, nameOf(people[seat]), {
        class: `player-${people[sideOf(game, seat)].colour}`,
        "aria-pressed": seat === chosen,
      }),
    );
  const bidders = takingPart(game, entry.dealer).flatMap((side) => seatsOf(game, side));
  /** @param {number} each */
  function key(each) {
    const gold = each === wins ? term("tag.won") : sheet.golden && each === GOLDEN_BID && "×2";
    const low = bidder !== undefined && bidHints(sheet, bidder, each, Boolean(dark)).length > 0;
    return button(`bid ${each}`, [each, gold && h("small", {}, gold)], {
      class: gold ? "gold" : low && "low",
      "aria-pressed": each === bid,
      disabled: bidder === undefined,
    });
  }
  const typed = entry.part?.digits && `${say("Bid")}: ${entry.part.digits}_`;
  const duties = [sheet.golden && say("Golden round: all scores double."), bidder !== undefined && duty(sheet, bidder)];
  const said = fault ?? (typed || duties.filter(Boolean).join(" "));
  return h(
    "div.step",
    {},
    h("div.who", { role: "group", "aria-label": say("Who won the bidding?") }, choice("bidder", bidder, bidders)),
    h("div.said", { role: "status" }, setting.notice, said && h("p.notice", { class: fault && "wrong" }, said)),
    h(
      "div.bids",
      { class: all && "all", role: "group", "aria-label": say("Bid") },
      bids.filter((each) => each <= DECK).map(key),
      h("p", {}, say("Over 120 needs a marriage")),
      bids.filter((each) => each > DECK).map(key),
      !all && button("rebid all", `${say("Other")}…`, { class: "quiet", disabled: bidder === undefined }),
    ),
    fix &&
      h(
        "details",
        {},
        h("summary", {}, `${say("Dealer")}: ${people[entry.dealer].name}`),
        h(
          "div.who",
          { role: "group", "aria-label": say("Dealer") },
          choice("dealer", entry.dealer, [...people.keys()]),
        ),
      ),
    fix &&
      h(
        "div.buttons",
        {},
        button("redeal", `↻ ${say("Redeal")}`, { class: "quiet" }),
        entry.mode === "called"
          ? button("mode cards", say("Enter card points instead"), { class: "quiet" })
          : button("mode called", say("Record as called"), { class: "quiet" }),
        fix.inserting &&
          button(`page adjustment insert ${fix.id ?? ""}`.trim(), say("Penalty or bonus"), { class: "quiet" }),
      ),
    h(
      "div.actions",
      {},
      backKey(entry),
      game.rules.dark_bid &&
        button("dark", say("Dark bid ×2"), { "aria-pressed": Boolean(dark), disabled: bidder === undefined }),
    ),
  );
}
