// A server that was restored from a backup has forgotten the latest rounds. The phone sends them again.
import { NOTHING_PENDING } from "./state.js";

/**
 * If the server went back from `old` to `fresh`, put the rounds that it lost at the head of the queue, and return true.
 * Every phone gives them the same ids, so they count once.
 * @type {(own: Store<Pending>, old: Known | null, fresh: Known) => boolean}
 */
export function requeueLost(own, old, fresh) {
  // Within one run of the server, a lower revision is only an old page or a late reply.
  if (!old || fresh.run === old.run || fresh.revision >= old.revision) return false;
  const pending = own.get() ?? NOTHING_PENDING;
  const { revision } = fresh;
  /** @type {Waiting[]} */
  const lost = old.game.rounds.flatMap((round, at) => {
    const id = `restored-${fresh.run}-${at}`;
    const wanted = at >= fresh.game.rounds.length && !pending.waiting.some((item) => item.id === id);
    return wanted && round.kind !== "adjustment" ? { id, round, revision, seen: {}, offered: [] } : [];
  });
  const waiting = [
    ...lost,
    ...pending.waiting.map((item) => ({ ...item, revision: Math.min(item.revision, revision) })),
  ];
  own.set({ ...pending, waiting, since: Math.min(pending.since, revision) });
  return true;
}
