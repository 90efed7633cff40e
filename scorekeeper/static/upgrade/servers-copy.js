// The server's copy of a game for which an older release stored only the waiting rounds.
import { factsOf, takeBack, withFacts } from "../sync/changes.js";
import { fetchJson } from "../sync/http.js";

/**
 * The copy as it stood at a revision, or as near to that as its log reaches. Null if the server does not answer.
 * @type {(url: string, revision: number) => Promise<Copy | null>}
 */
export async function serversCopy(url, revision) {
  const { body } = await fetchJson(`${url}/sync`);
  return body?.copy ? asOf(body.copy, revision) : null;
}

/** @type {(copy: Copy, revision: number) => Copy} */
function asOf(copy, revision) {
  const last = copy.log.at(-1);
  if (!last || copy.revision <= revision) return { ...copy, stamp: "" };
  const earlier = { ...withFacts(copy, takeBack(last.patch, factsOf(copy))), undo: last.undo, redo: last.redo };
  return asOf({ ...earlier, revision: copy.revision - 1, log: copy.log.slice(0, -1) }, revision);
}
