// The JavaScript twin of effects.py and patch.py: what a change does to a game and to its log.
import * as edits from "../scoring/edits.js";
import { dealerOf, isOver, replay } from "../scoring/engine.js";
import { bare, canonical } from "../scoring/rounds.js";

/** @type {(game: Game, entry?: string) => number} */
export const positionOf = (game, entry) =>
  entry ? game.rounds.findIndex(({ id }) => id === entry) : game.rounds.length;

/** @type {(copy: Copy) => Facts} */
export function factsOf({ game, metadata: { title = "", note = "", started_at }, deleted = false }) {
  return { ...game, title, note, started_at, deleted };
}

/** @type {(copy: Copy, facts: Facts) => Copy} */
export function withFacts(copy, { title, note, started_at = copy.metadata.started_at, deleted, ...game }) {
  return { ...copy, game, deleted, metadata: { ...copy.metadata, title, note, started_at } };
}

/**
 * The ids of all the changes that a copy has.
 * @param {Copy} copy
 */
export const idsOf = ({ older = [], covered = [], log }) => [...older, ...covered, ...log.map(({ id }) => id)];

/**
 * The game after an edit. Null if the edit does not fit it.
 * @type {(game: Facts, edit: Edit) => Facts | null}
 */
function edited(game, edit) {
  /** @type {(entry: string | undefined, change: (position: number) => Game) => Game | null} */
  const at = (entry, change) => (positionOf(game, entry) < 0 ? null : change(positionOf(game, entry)));
  switch (edit.kind) {
    case "record":
      return edits.record(game, edit.round);
    case "insert":
      return at(edit.before, (position) => edits.insert(game, position, edit.round));
    case "edit":
      return at(edit.round.id, (position) => edits.correct(game, position, edit.round));
    case "remove":
      return at(edit.entry, (position) => edits.remove(game, position));
    case "note":
      return at(edit.entry, (position) => edits.setNote(game, position, edit.note));
    case "players":
      return edits.hasBegun(game) ? null : edits.reseat(game, edit.players, edit.pairs, edit.dealer);
    case "dealer":
      return edits.setDealer(game, edit.dealer);
    case "rules":
      return { ...edits.afterRounds(game, edit.rounds_before), rules: edit.rules };
    case "start":
      return edits.setStart(edits.afterRounds(game, edit.rounds_before), edit.start);
    case "end":
      return edits.end(game, edit.highest_wins);
    case "reopen":
      return edits.reopen(game);
    case "continue":
      return isOver(replay(game)) ? null : edits.end(game);
    case "title":
      return { ...game, title: edit.title };
    case "details":
      return { ...game, started_at: edit.started_at, note: edit.note };
    case "seat":
    case "spelling":
      return { ...game, players: game.players.map((name, seat) => (seat === edit.seat ? edit.name : name)) };
    case "delete":
    case "restore":
      return { ...game, deleted: edit.kind === "delete" };
    case "copy":
    case "carry":
      return { title: game.title, note: game.note, started_at: game.started_at, deleted: game.deleted, ...edit.game };
    default:
      return null;
  }
}

/**
 * The revision that Undo or Redo would take back, if the log reaches it.
 * @type {(copy: Copy, step: "undo" | "redo") => Revision | undefined}
 */
export const takenBackBy = (copy, step) => copy.log[(copy[step] ?? Number.NaN) - 1 - copy.revision + copy.log.length];

/**
 * The copy as the server will have it after a change. It is the same object if the change does nothing.
 * @type {(copy: Copy, change: Change) => Copy}
 */
export function applied(copy, change) {
  const [{ id, kind, at, made_at, covers }, before] = [change, factsOf(copy)];
  const last = kind === "undo" || kind === "redo" ? takenBackBy(copy, kind) : undefined;
  const game = last ? takeBack(last.patch, before) : edited(before, change);
  if (!game) return copy;
  const patch = patchBetween(before, game);
  if (!last && !patch.old.length && !patch.new.length && !Object.keys(patch.setup).length) return copy;
  const [revision, deletion] = [copy.revision + 1, takenBackBy(copy, "undo")];
  /** @type {Record<string, (number | null | undefined)[]>} */
  const steps = {
    undo: [last?.undo, revision],
    redo: [revision, last?.redo],
    continue: [null, null],
    carry: [copy.undo, copy.redo],
    reopen: [undoAfterReopening(copy), null],
    restore: deletion?.patch.setup.deleted ? [deletion.undo, null] : [copy.undo, copy.redo],
  };
  const [undo = null, redo = null] = steps[kind] ?? [revision, null];
  const later = change.kind === "continue" ? change.later : kind === "reopen" ? null : copy.later;
  const log = [...copy.log, { id, kind, at, made_at, covers, patch, undo: copy.undo, redo: copy.redo }];
  return { ...withFacts(copy, game), revision, undo, redo, later, log };
}

/**
 * Undo passes over a change of players and its reopening, since it would end the game and bring nobody back.
 * @type {(copy: Copy) => number | null}
 */
function undoAfterReopening({ later, log, revision }) {
  const last = log.findLast(({ kind }) => kind === "end" || kind === "continue");
  if (last?.kind === "continue") return last === log.at(-1) ? last.undo : null;
  return later ? null : revision + 1;
}

/**
 * What the phone shows: the server's game with the waiting changes.
 * @type {(held: Pick<Held, "confirmed" | "waiting">) => Copy}
 */
export const shownCopy = ({ confirmed, waiting }) => waiting.reduce(applied, confirmed);

/** @type {(copy: Copy) => boolean} */
export const isPlaying = ({ game, deleted }) => !deleted && !game.totals && !isOver(replay(game));

/** @type {(before: Facts, after: Facts) => Patch} */
export function patchBetween({ rounds: old, ...was }, { rounds: added, ...now }) {
  /** @type {(one: unknown, other: unknown) => boolean} */
  const same = (one, other) => one === other || canonical({ value: one }) === canonical({ value: other });
  const most = Math.min(old.length, added.length);
  let [head, tail] = [0, 0];
  while (head < most && same(old[head], added[head])) head++;
  while (tail < most - head && same(old.at(-1 - tail), added.at(-1 - tail))) tail++;
  const names = /** @type {(keyof typeof was)[]} */ (Object.keys({ ...was, ...now }));
  const setup = names.filter((name) => !same(was[name], now[name])).map((name) => [name, [was[name], now[name]]]);
  return {
    position: head,
    old: old.slice(head, old.length - tail),
    new: added.slice(head, added.length - tail),
    setup: Object.fromEntries(setup),
  };
}

/**
 * The game before a patch. In one that an earlier release stored, other players are under `about`.
 * @type {(patch: Patch, game: Facts) => Facts}
 */
export function takeBack({ position, old, new: added, setup: { about, ...setup } }, game) {
  const earlier = Object.fromEntries(Object.entries(setup).map(([name, [value]]) => [name, value ?? undefined]));
  const players = about?.[0].players ?? game.players;
  return { ...edits.spliced(game, position, added.length, ...old), players, ...earlier };
}

/**
 * Whether two games have the same facts and next dealer. Trails do not count.
 * @type {(one: Facts, other: Facts) => boolean}
 */
export function sameGame(one, other) {
  /** @param {Game} game */
  const facts = (game) => ({
    ...game,
    next_dealer: dealerOf(game),
    rounds: game.rounds.map((round) => [round.id, bare(round)]),
  });
  return canonical(facts(one)) === canonical(facts(other));
}
