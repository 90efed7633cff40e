// Games as a game file: docs/game-file.md.
import { bare } from "../scoring/rounds.js";
import { idsOf, shownCopy } from "./changes.js";
import { groupData } from "./storage.js";

/** @type {(games: { copy: Copy, changes: string[] }[], group?: string) => string} */
export function fileOf(games, group) {
  const entries = games.map(({ copy: { metadata, game }, changes }) => ({
    ...metadata,
    ended: undefined,
    ...game,
    rounds: game.rounds.map(bare),
    phone: { changes, entries: game.rounds.map(({ id }) => id) },
  }));
  return JSON.stringify({ format: "scorekeeper", version: 5, group, games: entries }, null, 1);
}

/**
 * One group's games as the phone shows them, with their waiting changes.
 * @param {Held[]} games
 */
export function fileOfHeld(games) {
  const [server, { group }] = [groupData.get()?.server, games[0].confirmed];
  const shown = games.map((held) => {
    const [copy, last] = [shownCopy(held), held.waiting.at(-1)?.at];
    const metadata = last ? { ...copy.metadata, changed_at: new Date(last * 1000).toISOString() } : copy.metadata;
    // A file cannot say that a game is deleted, so the phone must still send that.
    const deletions = copy.log.filter(({ patch }) => patch.setup.deleted).map(({ id }) => id);
    return { copy: { ...copy, metadata }, changes: idsOf(copy).filter((id) => !deletions.includes(id)) };
  });
  return fileOf(shown, server && group ? `${server}-${group}` : undefined);
}
