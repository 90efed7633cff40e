// A server that was restored from a backup has forgotten the latest rounds. The phone sends them again.
import { NOTHING_KEPT } from "./state.js";

/**
 * Put the rounds that only `old` has at the head of the queue. Every phone gives them the same ids, so they count once.
 * @type {(own: Store<Kept>, old: Known, fresh: Known) => void}
 */
export function requeue(own, old, fresh) {
  const kept = own.get() ?? NOTHING_KEPT;
  const { revision } = fresh;
  /** @type {Waiting[]} */
  const lost = old.game.rounds.flatMap((round, at) => {
    const id = `restored-${fresh.run}-${at}`;
    const wanted = at >= fresh.game.rounds.length && !kept.waiting.some((item) => item.id === id);
    return wanted && round.kind !== "adjustment" ? { id, round, revision, seen: {}, offered: [] } : [];
  });
  const waiting = [...lost, ...kept.waiting.map((item) => ({ ...item, revision: Math.min(item.revision, revision) }))];
  own.set({ ...kept, waiting, since: Math.min(kept.since, revision) });
}
