// Games as a game file: docs/game-file.md.
import { bare } from "../scoring/rounds.js";
import { shownCopy } from "./changes.js";

/** @type {(games: { metadata: Copy["metadata"], game: Game }[]) => string} */
export function fileOf(games) {
  const entries = games.map(({ metadata, game }) => ({
    ...metadata,
    ended: undefined,
    ...game,
    rounds: game.rounds.map(bare),
  }));
  return JSON.stringify({ format: "scorekeeper", version: 2, games: entries }, null, 1);
}

/**
 * The games as the phone shows them, with their waiting changes.
 * @param {Held[]} games
 */
export function fileOfHeld(games) {
  return fileOf(
    games.map((held) => {
      const [{ metadata, game }, last] = [shownCopy(held), held.waiting.at(-1)?.at];
      return { game, metadata: last ? { ...metadata, changed_at: new Date(last * 1000).toISOString() } : metadata };
    }),
  );
}
