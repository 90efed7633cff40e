// Rounds for a game of three under the classic rules, as taps, with the scores that they give.

export const TYPED = "bidder 0, bid 140, marriage hearts 0, number 31, number 23";
export const ANNA = `${TYPED}, save`; // 140, 30, 25
export const BARTEK = "bidder 1, bid 100, number 10, number 10, save"; // 10, 100, 10
export const concedes = (...bids) => bids.map((bid) => `bidder 0, bid ${bid}, concede, save`).join(", "); // 0, 60, 60
export const conceded = (bid, bidder = 0) => ({ kind: "conceded", bidder, bid });
/** Anna has 220, and makes 200. The others take 10 each. */
export const BIG = "bidder 0, bid 200, marriage hearts 0, number 10, number 10, save";
export const startAt = (total) => ({
  kind: "start",
  start: [total, 0, 0].map((each) => ({ total: each, zeros: 0, barrel_rounds: 0, falls: 0, concessions: 0 })),
});
