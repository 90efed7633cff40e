// A tournament table's rounds that its game on the server cannot take. They are sent as a game of their own, a stray,
// which the organiser places: storage/tournaments/strays.py.
import { isReseated } from "../scoring/edits.js";
import { shownCopy, withFacts } from "./changes.js";
import { updateGame } from "./database.js";
import { rebase } from "./rebase.js";
import { newHeld, unconfirmed, withOnlyItsRounds } from "./state.js";
import { randomId, seconds } from "./storage.js";

/**
 * Whether the organiser has closed the game, or seated it differently, before the phone's rounds arrived.
 * @param {State} state
 */
export function isStray(state) {
  const { theirs, question, confirmed, refused } = state;
  // A restore has lost the organiser's change of seats, which a card cannot make again.
  const kind = question === "refusal" && state.waiting.find(({ id }) => id === refused?.id)?.kind;
  if (confirmed.guest && confirmed.table && (kind === "seat" || kind === "players")) return true;
  if (question !== "copies" || !theirs?.table) return false;
  if (!unconfirmed(state).some(({ patch }) => patch.new.length)) return false;
  const { settings } = rebase(state, theirs);
  const reseated = settings.includes("players") && isReseated(shownCopy(state).game, theirs.game);
  return reseated || settings.includes("totals") || Boolean(theirs.guest && settings.includes("ending"));
}

/**
 * Make the phone's copy a stray, and leave the address to the server's.
 * Returns the stray's address, or null if the phone cannot store it.
 * @param {Session} session
 */
export async function handOver(session) {
  const { state } = session;
  const [mine, theirs] = [shownCopy(state), state.theirs ?? state.confirmed];
  if (!theirs.table) return null;
  // The code follows from the last change, so two tabs make one stray.
  const digits = Array.from(mine.log.at(-1)?.id ?? randomId(), (each) => (each.charCodeAt(0) % 16).toString(16));
  const code = digits.join("").padEnd(12, "0").slice(-12);
  const url = `/games/${code}`;
  // The organiser may have corrected a name, or swapped two people, while the phone was away.
  const { game, people } = state.theirs && !isReseated(mine.game, theirs.game) ? theirs : mine;
  const copy = {
    ...withFacts(mine, { ...mine.game, players: game.players, title: mine.metadata.title }),
    ...{ people, log: [], earlier: null, later: null, table: { ...theirs.table, closed: null } },
  };
  copy.metadata = { ...copy.metadata, id: `${theirs.table.id}:${code}`, continues: undefined };
  /** @type {Stored} */
  const stray = {
    ...newHeld(url, copy),
    ...withOnlyItsRounds(copy),
    ...{ local: {}, scored: true, untold: "handed_over", write: randomId(), used: seconds() },
  };
  if (!(await updateGame(url, (stored) => stored ?? stray))) return null;
  await session.dispatch({ type: "tap", apply: (now) => ({ ...now, ...newHeld(state.url, theirs) }) });
  return url;
}
