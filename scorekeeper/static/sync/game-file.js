// The phone's games as a game file, waiting rounds included: docs/game-file.md.
import { shownGame } from "./queue.js";

/** @param {StoredGame[]} games */
export function fileOf(games) {
  const entries = games.map(({ known, own }) => {
    const waiting = own?.waiting ?? [];
    const last = waiting.at(-1)?.at;
    const changed = last && { changed_at: new Date(last * 1000).toISOString() };
    return { ...known.about, ...changed, ...shownGame({ known, waiting, question: null }) };
  });
  return JSON.stringify({ format: "scorekeeper", version: 2, games: entries }, null, 1);
}
