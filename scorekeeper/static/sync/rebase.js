// Compares the phone's copy of a game with the server's by descent, as git compares branches.
// A revision of the phone's that the server lacks is a waiting change, or one that it lost in a restore. Either way it
// is made again on top of the server's game, under the same id and with the same time.

import { NO_START, seatAt, withDealer } from "../scoring/edits.js";
import { dealerOf } from "../scoring/engine.js";
import { bare, sideCount } from "../scoring/rounds.js";
import { applied, patchBetween, sameGame, shownCopy, takeBack } from "./changes.js";
import { merge } from "./merge.js";

/**
 * The game before a copy's first revision, and after each one.
 * @param {Copy} copy
 */
function versions({ game, log }) {
  const games = [game];
  for (const { patch } of [...log].reverse()) games.unshift(takeBack(patch, games[0]));
  return games;
}

/**
 * The game as it began. If the log does not reach back so far, its rounds count as added since.
 * @param {Copy} copy
 */
export function origin(copy) {
  const [first] = versions(copy);
  return copy.log.length && copy.revision > copy.log.length ? { ...first, rounds: [], next_dealer: undefined } : first;
}

/** @type {(theirs: Copy, ours: Copy) => boolean} */
export const descends = (theirs, { log }) => !log.length || theirs.log.some(({ id }) => id === log.at(-1)?.id);

/**
 * What the phone has to send to a server that has `theirs`. The changes with the ids `dropped` are left out.
 * @type {(held: Held, theirs: Copy, answer?: Answer, dropped?: string[]) => Rebased}
 */
export function rebase(held, theirs, answer = "both", dropped = []) {
  const mine = shownCopy(held);
  const games = versions(mine);
  const present = new Set([...theirs.log.map(({ id }) => id), ...dropped]);
  const confirmed = held.confirmed.log.length;
  // The server's log is cut short, so it is taken to have what lies before that. It works out a carry by itself.
  const cut = Math.min(confirmed, theirs.revision - theirs.log.length - (mine.revision - mine.log.length));
  const lacking = mine.log.map(({ id, kind }, at) => at >= cut && kind !== "carry" && !present.has(id));

  // The common ancestor is the game with just those of the phone's revisions that the server has.
  let base = lacking[0] && confirmed ? origin(mine) : games[0];
  for (const at of mine.log.keys()) {
    if (!lacking[at]) base = base === games[at] ? games[at + 1] : merge(games[at], games[at + 1], base, "mine").game;
  }
  const restored = lacking.slice(0, confirmed).includes(true);
  if (!lacking.includes(true)) return { game: theirs.game, lines: [], settings: [], waiting: [], restored };
  const merged = merge(base, mine.game, theirs.game, answer);

  // The game that each revision is to make: the merged one, with the revisions after it taken back.
  const targets = [];
  let { game } = merged;
  for (const [at, revision] of [...mine.log.entries()].reverse()) {
    if (!lacking[at]) continue;
    targets.unshift({ revision, game });
    const [before, after] = games
      .slice(at, at + 2)
      .map((each) => dealtAsMerged(each, mine.game, merged.game, theirs.game));
    game = merge(after, before, game, "theirs").game;
  }

  let copy = theirs;
  const waiting = targets.flatMap(({ revision: { id, kind, at, made_at }, game }) => {
    if (sameGame(copy.game, game)) return [];
    const asMade = held.waiting.filter((change) => change.id === id);
    const remade = editsFor(kind, copy.game, game).map((edit) => ({ ...edit, id, at, made_at }));
    /** @type {Change} */
    const change = [...asMade, ...remade].find((each) => sameGame(applied(copy, each).game, game)) ?? {
      ...{ id, at, made_at },
      kind: "copy",
      game,
    };
    copy = applied(copy, change);
    return change;
  });
  return { ...merged, waiting, restored };
}

/**
 * A version of the phone's game, with its own rounds' dealers moved on as the merge moved them. Otherwise those rounds
 * would look corrected by the other side.
 * @type {(version: Game, mine: Game, merged: Game, theirs: Game) => Game}
 */
function dealtAsMerged(version, mine, merged, theirs) {
  const rounds = version.rounds.map((round) => {
    const [before, after] = [mine, merged].map((game) => game.rounds.find(({ id }) => id === round.id));
    if (!before || !after || hasEntry(theirs, round)) return round;
    if (!("dealer" in round && "dealer" in before && "dealer" in after)) return round;
    return { ...round, dealer: seatAt(version, round.dealer + after.dealer - before.dealer) };
  });
  return withDealer({ ...version, rounds }, dealerOf(version));
}

/**
 * The edits that might take one game to another, those of this `kind` first.
 * @type {(kind: string, before: Game, after: Game) => Edit[]}
 */
function editsFor(kind, before, after) {
  const { position, old, new: added } = patchBetween(before, after);
  const rounds = added.slice(0, 1).map((round) => ({ ...bare(round), id: round.id }));
  /** @type {Edit[]} */
  const edits = [
    ...rounds.flatMap(
      (round) =>
        /** @type {Edit[]} */ (
          hasEntry(before, round)
            ? [{ kind: "edit", round }]
            : [
                { kind: "record", round },
                { kind: "insert", round, before: before.rounds[position]?.id },
              ]
        ),
    ),
    ...old.slice(0, 1).map(({ id = "" }) => /** @type {Edit} */ ({ kind: "remove", entry: id })),
    { kind: "dealer", dealer: dealerOf(after) },
    { kind: "rules", rules: after.rules },
    { kind: "start", start: after.start ?? Array(sideCount(after)).fill(NO_START) },
    { kind: "end", highest_wins: Boolean(after.highest_wins) },
    { kind: "reopen" },
    { kind: "continue", later: null },
    { kind: "undo" },
    { kind: "redo" },
  ];
  return [...edits.filter((edit) => edit.kind === kind), ...edits];
}

/** @type {(game: Game, round: Round) => boolean} */
const hasEntry = (game, round) => game.rounds.some(({ id }) => id === round.id);
