// Converts what format 3 stored for a game: the server's game under `known <path>`, and the phone's own under
// `game <path>`. Its entries had no ids, and only new rounds could wait.
import { isContract, sum } from "../scoring/rounds.js";
import { MADE_UP } from "../sync/line-up.js";
import { newHeld } from "../sync/state.js";
import { serversCopy } from "./servers-copy.js";

/**
 * If only the phone's own part is stored, the server is asked for the other. Null if it does not answer.
 * @type {(url: string, known: Known3 | null, pending: Pending3 | null) => Promise<Held | null>}
 */
export async function fromFormat3(url, known, pending) {
  const { waiting = [], entry = null, seen = {}, offered = [], since = Infinity } = pending ?? {};
  const revision = waiting[0]?.revision ?? (entry ? since : Infinity);
  const confirmed = known ? converted(known, revision) : await serversCopy(url, revision);
  return (
    confirmed && {
      ...newHeld(url, confirmed),
      ...{ entry, seen, offered, local: known?.local ?? null, absent: known?.locked ? "locked" : null },
      scored: Boolean(known?.local || waiting.length),
      waiting: waiting.flatMap(({ id, round, at, seen, offered, withdrawn }) => {
        /** @type {Change} */
        const record = { kind: "record", id, at, round: { ...round, id: MADE_UP + id }, shared: { seen, offered } };
        return withdrawn ? [record, { kind: "undo", id: `${id}-back`, at }] : record;
      }),
    }
  );
}

/**
 * What the server recorded after the revision `begun`, at which the first waiting round was, is taken off, so that the
 * two get compared.
 * @type {(known: Known3, begun: number) => Copy}
 */
function converted(known, begun) {
  const revision = Math.max(0, Math.min(known.revision, begun));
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
  return { game, revision, undo: null, redo: null, log, stamp: "", group, metadata, people, draft };
}
