// Games as a game file: docs/game-file.md.
import { ADDED_SETTINGS, bare } from "../scoring/rounds.js";
import { shownCopy } from "./changes.js";

/**
 * Without the added settings that have their first values, so that version 2 can hold them.
 * @param {Rules} rules
 */
const shortened = (rules) =>
  Object.fromEntries(Object.entries(rules).filter(([name, value]) => value !== ADDED_SETTINGS[name]));

/** @type {(games: { metadata: Copy["metadata"], game: Game }[]) => string} */
export function fileOf(games) {
  const entries = games.map(({ metadata, game }) => ({
    ...metadata,
    ended: undefined,
    ...game,
    rules: shortened(game.rules),
    rounds: game.rounds.map(bare),
  }));
  const added = entries.some(({ pairs, rules }) => pairs || Object.keys(rules).some((name) => name in ADDED_SETTINGS));
  return JSON.stringify({ format: "scorekeeper", version: added ? 3 : 2, games: entries }, null, 1);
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
