// Compares the phone's copy of a game with the server's by descent, as git compares branches.
// A revision of the phone's that the server lacks is a waiting change, or one that it lost in a restore. Either way it
// is made again on top of the server's game, under the same id and with the same time.

import { NO_START, seatAt, withDealer } from "../scoring/edits.js";
import { dealerOf } from "../scoring/engine.js";
import { bare, sideCount } from "../scoring/rounds.js";
import { applied, factsOf, idsOf, patchBetween, sameGame, shownCopy, takeBack } from "./changes.js";
import { merge, same, sameDeal } from "./merge.js";

/**
 * The game before a copy's first revision, and after each one.
 * @param {Copy} copy
 */
function versions(copy) {
  const games = [factsOf(copy)];
  for (const { patch } of [...copy.log].reverse()) games.unshift(takeBack(patch, games[0]));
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
export const descends = (theirs, { log }) => !log.length || idsOf(theirs).includes(log[log.length - 1].id);

/**
 * The game with just those of its log's revisions that are `kept`. `games` are its versions.
 * @type {(games: Facts[], kept: boolean[], first?: Facts) => Facts}
 */
function withOnly(games, kept, first = games[0]) {
  let game = first;
  for (const at of kept.keys()) {
    if (kept[at]) game = game === games[at] ? games[at + 1] : merge(games[at], games[at + 1], game, "mine").game;
  }
  return game;
}

/**
 * The phone has only the ids of the revisions before its log. Those that the server has lost become one, at its head.
 * @type {(mine: Copy, theirs: Copy, present: Set<string>) => Copy}
 */
function withLostOlderRevisions(mine, theirs, present) {
  const [older, covers] = [new Set(mine.older), mine.older?.filter((id) => !present.has(id)) ?? []];
  if (!covers.length) return mine;
  const shared = theirs.log.map(({ id }) => older.has(id));
  // The server's log tells how the game stood before them, if it reaches back to where the two copies parted.
  const before = theirs.older?.some((id) => !older.has(id)) ? origin(mine) : withOnly(versions(theirs), shared);
  const patch = patchBetween(before, versions(mine)[0]);
  const lost = { ...mine.log[0], id: covers[covers.length - 1], kind: "copy", covers, patch };
  return { ...mine, log: [lost, ...mine.log] };
}

/**
 * When each entry was first made, by the server's clock.
 * @type {(log: Revision[], clockError: number) => Times}
 */
function timesOf(log, clockError) {
  const made = log.flatMap(({ patch, at, made_at }) =>
    patch.new.map(({ id }) => /** @type {const} */ ([id, made_at ?? Number(at) + clockError])),
  );
  return new Map(made.reverse());
}

/**
 * The server times the start of a game that began on the phone by its own clock, and that is no change of date.
 * @type {(held: Held, theirs: Copy) => Held}
 */
function withServersStart(held, theirs) {
  const { stamp, log, metadata } = held.confirmed;
  if (stamp || log.length) return held;
  const { started_at = "" } = origin(theirs);
  const waiting = held.waiting.map((change) =>
    change.kind === "details" && change.started_at === metadata.started_at ? { ...change, started_at } : change,
  );
  return { ...held, waiting, confirmed: { ...held.confirmed, metadata: { ...metadata, started_at } } };
}

/** @type {(one: Game, other: Game) => boolean} */
const oneBeginsTheOther = (one, other) =>
  one.rounds.every((round, at) => !other.rounds[at] || sameDeal(round, other.rounds[at]));

/**
 * What the phone has to send to a server that has `theirs`. The changes with the ids `dropped` are left out.
 * @type {(held: Held, theirs: Copy, answer?: Answer, dropped?: string[]) => Rebased}
 */
export function rebase(asHeld, theirs, answer = "both", dropped = []) {
  const held = withServersStart(asHeld, theirs);
  const present = new Set([...idsOf(theirs), ...dropped]);
  const mine = withLostOlderRevisions(shownCopy(held), theirs, present);
  const [games, ours, other] = [versions(mine), factsOf(mine), factsOf(theirs)];
  // The server works out a carry by itself.
  const lacking = mine.log.map(({ id, kind }) => kind !== "carry" && !present.has(id));
  const waits = new Set(held.waiting.map(({ id }) => id));
  const restored = mine.log.some(({ id }, at) => lacking[at] && !waits.has(id));
  if (!lacking.includes(true)) return { game: other, lines: [], settings: [], waiting: [], restored };

  // The common ancestor has just those of the phone's revisions that the server has. An earlier release's copy does
  // not name the ones before its log.
  const first = lacking[0] && !waits.has(mine.log[0].id) && !mine.older ? origin(mine) : games[0];
  const base = withOnly(
    games,
    lacking.map((lacks) => !lacks),
    first,
  );
  const merged = merge(base, ours, other, answer, timesOf([...theirs.log, ...mine.log], held.clockError ?? 0));
  if (held.rival && !oneBeginsTheOther(ours, other)) merged.settings.unshift("start_time");

  // The game that each revision is to make: the merged one, with the revisions after it taken back.
  const targets = [];
  let { game } = merged;
  for (const [at, revision] of [...mine.log.entries()].reverse()) {
    if (!lacking[at]) continue;
    targets.unshift({ revision, game });
    const [before, after] = games.slice(at, at + 2).map((each) => dealtAsMerged(each, ours, merged.game, other));
    game = merge(after, before, game, "theirs").game;
  }

  let copy = theirs;
  const waiting = targets.flatMap(({ revision: { id, kind, at, made_at, covers }, game: target }) => {
    const game = withTrailsOf(copy.game, target);
    if (sameGame(factsOf(copy), game)) return [];
    const asMade = held.waiting.filter((change) => change.id === id);
    const remade = editsFor(kind, factsOf(copy), game).map((edit) => ({ ...edit, id, at, made_at, covers }));
    /** @type {Change} */
    const change = [...asMade, ...remade].find((each) => sameGame(factsOf(applied(copy, each)), game)) ?? {
      ...{ id, at, made_at, covers },
      kind: "copy",
      game,
    };
    copy = applied(copy, change);
    return change;
  });
  return { ...merged, waiting, restored };
}

/**
 * The game with `other`'s trail on each entry that is the same in both, so that a patch between them leaves it out.
 * @type {(other: Game, game: Facts) => Facts}
 */
function withTrailsOf(other, game) {
  const byId = new Map(other.rounds.map((round) => [round.id, round]));
  const rounds = game.rounds.map((round) => {
    const known = byId.get(round.id);
    return known && same(known, round) ? known : round;
  });
  return { ...game, rounds };
}

/**
 * A version of the phone's game, with its own rounds' dealers moved on as the merge moved them. Otherwise those rounds
 * would look corrected by the other side.
 * @type {(version: Facts, mine: Game, merged: Game, theirs: Game) => Facts}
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
 * @type {(kind: string, before: Facts, after: Facts) => Edit[]}
 */
function editsFor(kind, before, after) {
  const { position, old, new: added } = patchBetween(before, after);
  const rounds = added.slice(0, 1).map((round) => ({ ...bare(round), id: round.id }));
  const { rounds_before = 0, title = "", note = "", started_at = "" } = after;
  const seat = Math.max(
    0,
    after.players.findIndex((name, at) => name !== before.players[at]),
  );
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
    ...rounds.map(({ id = "", note = "" }) => /** @type {Edit} */ ({ kind: "note", entry: id, note })),
    { kind: "dealer", dealer: dealerOf(after) },
    { kind: "rules", rules: after.rules, rounds_before },
    { kind: "start", start: after.start ?? Array(sideCount(after)).fill(NO_START), rounds_before },
    { kind: "end", highest_wins: Boolean(after.highest_wins) },
    { kind: "reopen" },
    { kind: "continue", later: null },
    { kind: "title", title },
    { kind: "details", started_at, note },
    { kind: "seat", seat, name: after.players[seat] },
    { kind: "spelling", seat, name: after.players[seat] },
    { kind: "players", players: after.players, pairs: Boolean(after.pairs), dealer: dealerOf(after) },
    { kind: "delete" },
    { kind: "restore" },
    { kind: "undo" },
    { kind: "redo" },
  ];
  return [...edits.filter((edit) => edit.kind === kind), ...edits];
}

/** @type {(game: Game, round: Round) => boolean} */
const hasEntry = (game, round) => game.rounds.some(({ id }) => id === round.id);
