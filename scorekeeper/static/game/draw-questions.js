// Draws the questions that the game page asks in a dialog.

import { button, h, locale } from "../common/dom.js";
import { asking } from "../entry/draw-entry.js";
import { N_, say, term } from "../i18n.js";
import { dayOf } from "../menu/read-details.js";
import { afterRounds, isReseated } from "../scoring/edits.js";
import { dealerOf, isEnded, isOver, replay, roundsCounted } from "../scoring/engine.js";
import { sideNames } from "../scoring/rounds.js";
import { rulesHints } from "../scoring/setup-checks.js";
import { lineOf } from "../sheet/draw-board.js";
import { factsOf, positionOf, sameGame, shownCopy } from "../sync/changes.js";
import { overlooked, theirDraft } from "../sync/draft.js";
import { rebase } from "../sync/rebase.js";
import { unconfirmed } from "../sync/state.js";
import { number } from "../wording/reasons.js";
import { named } from "../wording/revisions.js";
import { describe, headline, rulesLabel, waitingLine, withNote } from "../wording/sentences.js";

/** @type {(label: string, text: string) => Shape} */
const side = (label, text) => h("p", {}, h("b", {}, label), " ", text);

const later = () => button("dismiss", say("Decide later"), { class: "quiet" });

/** @type {(state: State) => Shape | null} */
export function questionOf(state) {
  const { dialog, entry, theirs, refused, question } = state;
  if (entry && state.clash.length) return clash(state, lineOf(entry.draft, state.confirmed.game), "settle");
  if (dialog?.kind === "rules") return rulesEffect(shownCopy(state), dialog);
  if (dialog?.kind !== "question") return null;
  if (question === "copies" && theirs) return copies(state, theirs);
  if (question === "refusal" && refused) return refusal(state, refused);
  const found = overlooked(state);
  return found && clash(state, describe(found.round, state.confirmed.game.players), "answer", later());
}

/** @type {(state: State, mine: string, tap: string, more?: Shape) => Shape} */
const clash = (state, mine, tap, more) =>
  asking(
    say("Another phone has entered this round differently."),
    [side(say("Another phone has:"), lineOf(theirDraft(state), state.confirmed.game)), side(say("Yours:"), mine)],
    button(`${tap} theirs`, say("Take the other phone's")),
    button(`${tap} mine`, say("Keep mine")),
    more,
  );

/** @type {(state: State, refused: { id: string, error: string }) => Shape} */
function refusal(state, { id, error }) {
  const [{ game, log, guest }, { deleted }] = [shownCopy(state), state.confirmed];
  const label = state.confirmed.table?.words?.hand_over;
  const handOver = label && game.rounds.length > 0 && button("hand-over", label, { class: "primary" });
  const discard = button("answer theirs", say("Discard mine"), { class: "danger" });
  if (deleted) {
    const restore = button("restore", say("Restore"), { class: "primary" });
    return asking(error, h("p", {}, waitingLine(unconfirmed(state))), !guest && restore, handOver, discard, later());
  }
  const { kind = "copy", patch } = log.find((each) => each.id === id) ?? {};
  const [round] = patch?.new ?? [];
  const position = round ? positionOf(game, round.id) : -1;
  const correctable = position >= 0 && ["record", "insert", "edit"].includes(kind);
  return asking(
    error,
    side(say("Yours:"), correctable ? named(round, position, game) : term(`did.${kind}`)),
    correctable && !state.confirmed.table?.closed ? button(`edit ${round.id}`, say("Correct")) : handOver,
    discard,
    later(),
  );
}

const ANSWERS = { theirs: N_("Keep what is recorded"), mine: N_("Keep mine"), both: N_("Keep both") };

/** @param {Game} game */
const totalsIn = (game) => game.totals?.map(Number) ?? replay(game).standing.map(({ total }) => total);

/** @type {Record<Setting, (game: Facts, later?: GameLink | null) => string>} */
const SETTINGS = {
  players: (game) => sideNames(game).join(", "),
  totals(game) {
    const totals = sideNames(game).map((name, at) => `${name} ${number(totalsIn(game)[at])}`);
    return [game.totals && say("Totals from paper"), totals.join(", ")].filter(Boolean).join(": ");
  },
  rules: ({ rules }) => rulesLabel(rules),
  start: (game) =>
    `${say("carried over")}: ${sideNames(game)
      .map((_, at) => number(game.start?.[at].total ?? 0))
      .join(", ")}`,
  ending(game, later) {
    if (later) return `${term("did.continue")}: ${later.names.join(", ")}`;
    return isEnded(game) ? headline(replay(game)) : say("The game goes on");
  },
  dealer: (game) => `${say("Dealer")}: ${game.players[dealerOf(game)]}`,
  title: ({ title }) => `${say("Title")}: ${title || "–"}`,
  note: ({ note }) => `${say("Note")}: ${note || "–"}`,
  date: ({ started_at = "" }) => `${say("Date")}: ${dayOf(started_at)}`,
  deleted: ({ deleted }) => (deleted ? term("did.delete") : say("The game goes on")),
  start_time: ({ started_at = "" }) =>
    say("Begun at %(time)s", { time: new Date(started_at).toLocaleTimeString(locale(), { timeStyle: "short" }) }),
};

/**
 * The two runs of rounds side by side, and for each answer that makes a difference, the totals that it gives.
 * @type {(state: State, theirs: Copy) => Shape}
 */
function copies(state, theirs) {
  const ours = shownCopy(state);
  const [mine, { lines, settings, restored }] = [ours.game, rebase(state, theirs)];
  /** @type {(round: Round | undefined, game: Game, was?: Round) => string} */
  function text(round, game, was) {
    if (!round) return was ? term("did.remove") : "–";
    return was ? named(round, positionOf(game, round.id), game) : withNote(round, game.players);
  }
  const rows = lines.map((line) =>
    h(
      "tr",
      { class: line.disputed && "disputed" },
      line.both
        ? h("td", { colspan: 2 }, describe(line.both, mine.players))
        : [h("td", {}, text(line.theirs, theirs.game, line.was)), h("td", {}, text(line.mine, mine, line.was))],
    ),
  );
  const others = settings.map((name) => {
    const [left, right] = [theirs, ours].map((copy) => SETTINGS[name](factsOf(copy), copy.later));
    return h("tr", { class: left !== right && "disputed" }, h("td", {}, left), h("td", {}, right));
  });
  const heads = [say("Recorded:"), say("Yours:")].map((text) => h("th", { scope: "col" }, text));
  const answers = /** @type {Answer[]} */ (["theirs", "mine", "both"]).map((answer) => ({
    answer,
    game: rebase(state, theirs, answer).game,
  }));
  // Where "both" is one of the other two, it is the plainer name for keeping every round, unless one entry is disputed.
  const [first, second, both] = answers;
  const keepsAll = lines.some(({ disputed, was }) => disputed && !was);
  const distinct = [both, first, second].slice(
    keepsAll || ![first, second].some(({ game }) => sameGame(game, both.game)) ? 0 : 1,
  );
  const closed = settings.includes("totals") || (theirs.guest && settings.includes("ending"));
  const offered = closed
    ? [first]
    : distinct.filter(({ game }, at) => distinct.findIndex((each) => sameGame(each.game, game)) === at);
  // An empty game may have been taken for another phone's, before this one's rounds arrived.
  const fromTheStart = !state.confirmed.game.rounds.length && lines.length > 1 && !ours.earlier && !ours.table;
  const reseated = isReseated(mine, theirs.game) && mine.rounds.length > 0 && !ours.earlier && !ours.table;
  const mayBeTwo = state.rival || fromTheStart || reseated;
  return asking(
    state.rival
      ? say("Another phone started a game with the same players. Is it this one?")
      : say("Another phone has changed the same part of the game. Which is right?"),
    [
      restored && h("p", {}, say("The server has gone back to an older copy, and lost some of yours.")),
      h("table.runs", {}, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, rows, others)),
      lines.some(({ disputed }) => !disputed) &&
        h("p.muted", {}, say("Rounds that are not highlighted stay either way.")),
      ours.later &&
        settings.includes("ending") &&
        h("p.muted", {}, say("If this game goes on, the rounds with the other players stay as a game of their own.")),
    ],
    mayBeTwo &&
      button("two-games", [say("These are two games"), h("small", {}, say("Each keeps its own rounds."))], {
        class: "answer",
      }),
    answers
      .filter((each) => offered.includes(each))
      .map(({ answer, game }) =>
        button(
          `answer ${answer}`,
          [say(ANSWERS[answer]), h("small", {}, totalsOf(game, Boolean(ours.later ?? theirs.later)))],
          { class: "answer" },
        ),
      ),
    later(),
  );
}

/** @type {(game: Game, continued: boolean) => Child} */
function totalsOf(game, continued) {
  const sheet = replay(game);
  const over = isOver(sheet);
  // A total wraps as a whole, and takes its comma or full stop with it.
  const totals = sideNames(game).map((name, at, names) => {
    const mark = at < names.length - 1 ? "," : over ? "." : "";
    return [h("span", {}, `${name} ${number(totalsIn(game)[at])}${mark}`), " "];
  });
  return [totals, over && headline(sheet, continued)];
}

/** @type {(copy: Copy, edit: RulesEdit) => Shape} */
function rulesEffect({ game, earlier, later: laterPart }, { rules, rounds_before }) {
  const [before, after] = [replay(game), replay({ ...afterRounds(game, rounds_before), rules })];
  const notices = [
    after.winners.length ? headline(after) : before.winners.length > 0 && say("Nobody would have won yet."),
    ...rulesHints(game, rules),
    roundsCounted(after) < roundsCounted(before) &&
      say("What was recorded after round %(number)s would no longer count.", { number: roundsCounted(after) }),
    (earlier || laterPart) && say("The rounds that were played with other players or seats keep their rules."),
  ];
  const rows = sideNames(game).map((name, at) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      [before, after].map(({ standing }) => h("td", {}, number(standing[at].total))),
    ),
  );
  const heads = [say("Now"), say("After")].map((text) => h("th", { scope: "col" }, text));
  return asking(
    say("Replayed under the new rules"),
    [
      h("table.figures", {}, h("thead", {}, h("tr", {}, h("td"), heads)), h("tbody", {}, rows)),
      notices.map((text) => text && h("p.notice", {}, text)),
    ],
    button("play-by", say("Play by these rules"), { class: "primary" }),
    button("dismiss", say("Cancel")),
  );
}
