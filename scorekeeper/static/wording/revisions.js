// The JavaScript twin of revision_wording.py: what is said after a change.
import { say, term } from "../i18n.js";
import { calledHints } from "../scoring/checks.js";
import { numberAt } from "../scoring/edits.js";
import { dealerOf } from "../scoring/engine.js";
import { canonical, isContract } from "../scoring/rounds.js";
import { withNote } from "./sentences.js";

/** @type {(round: Round, position: number, game: Game) => string} */
export const named = (round, position, game) =>
  (isContract(round) ? `${say("Round %(number)s", { number: numberAt(game, position) })}: ` : "") +
  withNote(round, game.players);

/** @type {(round: Round, log: Revision[]) => (number | undefined)[]} When it was made, and then each correction. */
export function timesOf({ id, was = [] }, log) {
  const changes = log.filter(({ kind }) => ["record", "insert", "edit"].includes(kind));
  return [undefined, ...was].map((_, count) => {
    const trail = canonical(was.slice(0, count));
    const found = changes.findLast(({ patch }) =>
      patch.new.some((each) => each.id === id && canonical(each.was ?? []) === trail),
    );
    return found && (found.made_at ?? found.at);
  });
}

/**
 * What the sheet does not show of the change that took `before` to `after`. A message's kind decides what it offers.
 * `takenBack` is the revision that an undo or a redo took back.
 * @type {(before: Game, after: Copy, playing: boolean, takenBack?: Revision) => [kind: string, text: string][]}
 */
export function news(before, { game, log, later }, playing, takenBack) {
  const { kind, patch } = log[log.length - 1];
  if (takenBack) return [["message", stepTaken(kind, takenBack.kind, patch, game)]];
  if (["title", "details", "seat", "spelling", "note"].includes(kind)) return [["message", term(`did.${kind}`)]];
  if (!["record", "edit", "insert", "remove"].includes(kind)) return [];
  /** @type {[string, string][]} */
  const said = [];
  if (kind === "remove") said.push(["undo", `${term("did.remove")} · ${named(patch.old[0], patch.position, game)}`]);
  if (playing && kind !== "record" && "next_dealer" in patch.setup && dealerOf(before) !== dealerOf(game))
    said.push(["dealer", say("The next deal has moved. Dealer: %(name)s.", { name: game.players[dealerOf(game)] })]);
  if (later) said.push(["message", say("The later totals have followed.")]);
  for (const hint of patch.new.flatMap((round) => calledHints(round, game)))
    said.push(["hint", `${say("Saved.")} ${hint}`]);
  return said;
}

/** @type {(step: string, takenBack: string, patch: Patch, game: Game) => string} */
function stepTaken(step, takenBack, { position, old, new: added }, game) {
  const [from, to] = step === "undo" ? [added, old] : [old, added];
  const shown = from.length === 1 ? ["remove", "edit"][to.length] : !from.length && to[0]?.inserted && "insert";
  const kind = takenBack === "undo" || takenBack === "redo" ? shown : takenBack;
  const rounds = to.length ? to : from;
  const what = [
    kind && kind !== "record" && term(`did.${kind}`),
    rounds.length === 1 && named(rounds[0], position, game),
  ];
  const done = term(`did.${step}`);
  return what.some(Boolean) ? `${done}: ${what.filter(Boolean).join(" · ")}` : `${done}.`;
}
