// Converts what format 3 stored for a game: the server's game under `known <path>`, and the phone's own under
// `game <path>`. Its entries had no ids, and only new rounds could wait.
import { isContract, sum } from "../scoring/rounds.js";
import { fetchText } from "../sync/http.js";
import { MADE_UP } from "../sync/line-up.js";
import { newHeld } from "../sync/state.js";

/**
 * If only the phone's own part is stored, the server is asked for the other. Null if it does not answer.
 * @type {(url: string, known: Known3 | null, pending: Pending3 | null) => Promise<Held | null>}
 */
export async function fromFormat3(url, known, pending) {
  if (known) return converted(url, known, pending);
  const { status, text } = await fetchText(url, { headers: { Accept: "application/json" } });
  return status === 200 ? converted(url, JSON.parse(text).known, pending) : null;
}

/** @type {(url: string, known: Known3, pending: Pending3 | null) => Held} */
function converted(url, known, pending) {
  const { waiting = [], entry = null, seen = {}, offered = [], since = known.revision } = pending ?? {};
  // What the server recorded after the first waiting round was begun is taken off, so that the two get compared.
  const revision = Math.max(0, Math.min(known.revision, waiting[0]?.revision ?? (entry ? since : known.revision)));
  const rivals = sum(known.recent.filter((each) => each.revision > revision).map(({ deals }) => deals));
  const rounds = known.game.rounds.map((round, at) => ({ ...round, id: `${MADE_UP}${at}` }));
  const firstRival = rivals > 0 ? rounds.filter(isContract).at(-rivals) : undefined;
  const game = firstRival
    ? { ...known.game, rounds: rounds.slice(0, rounds.indexOf(firstRival)) }
    : { ...known.game, rounds };
  const patch = { position: 0, old: [], new: [], setup: {} };
  const log = known.recent
    .filter((each) => each.revision === revision && !each.token.includes(" "))
    .map(({ token }) => ({ id: token, kind: "copy", patch, undo: null, redo: null }));
  const { about: metadata, table: group, people, draft } = known;
  const confirmed = { game, revision, undo: null, redo: null, log, stamp: "", group, metadata, people, draft };
  return {
    ...newHeld(url, confirmed),
    ...{ entry, seen, offered, local: known.local ?? null, absent: known.locked ? "locked" : null },
    scored: Boolean(known.local || waiting.length),
    waiting: waiting.flatMap(({ id, round, at, seen, offered, withdrawn }) => {
      /** @type {Change} */
      const record = { kind: "record", id, at, round: { ...round, id: MADE_UP + id }, shared: { seen, offered } };
      return withdrawn ? [record, { kind: "undo", id: `${id}-back`, at }] : record;
    }),
  };
}
