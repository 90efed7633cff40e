// The games that the phone holds, as cards with their true totals.

import { syncInBackground } from "../common/background.js";
import { button, h, locale, nameOf } from "../common/dom.js";
import { saveGames } from "../common/save-file.js";
import { say } from "../i18n.js";
import { dayOf } from "../menu/read-details.js";
import { replay } from "../scoring/engine.js";
import { isPlaying, shownCopy } from "../sync/changes.js";
import { onStored, updateGame } from "../sync/database.js";
import { isOnlyHere, obstacles } from "../sync/send.js";
import { openGame } from "../sync/session.js";
import { sendAgain, unconfirmed } from "../sync/state.js";
import { peopleOf, sidesOf } from "../wording/people.js";
import { number } from "../wording/reasons.js";
import { headline, waitingLine } from "../wording/sentences.js";

/** @param {Held} held */
const lastPlayed = ({ confirmed: { metadata }, waiting }) =>
  waiting.at(-1)?.at ?? Date.parse(metadata.changed_at ?? metadata.started_at) / 1000;

/** @param {Held[]} games */
export const latestFirst = (games) => [...games].sort((one, other) => lastPlayed(other) - lastPlayed(one));

/** The games on show that the server may not have. A file is made from these, so it needs no further read. */
let onlyHere = /** @type {Held[]} */ ([]);

/** @type {(games: Held[]) => Child} */
export function cards(games) {
  onlyHere = latestFirst(games.filter(isOnlyHere));
  // A game that the phone is locked out of has this button on its card.
  const groups = [...new Set(onlyHere.filter(({ absent }) => absent !== "locked").map((held) => held.confirmed.group))];
  // A file holds one group's games, and is known by the players of the latest.
  const files = groups.map((group) => {
    const names = onlyHere.find(({ confirmed }) => confirmed.group === group)?.confirmed.game.players.join(", ");
    return button(
      `save-file ${group}`,
      groups.length > 1 ? `${say("Save as a game file")}: ${names}` : say("Save as a game file"),
    );
  });
  return [
    games.length > 0 &&
      h(
        "ul.games",
        {},
        latestFirst(games).map((held) => h("li", { class: held.absent && "stack" }, item(held))),
      ),
    files.length > 0 &&
      h(
        "details",
        {},
        h("summary", {}, say("Save as a game file")),
        h(
          "div.stack",
          {},
          h(
            "p",
            {},
            say(
              "If the server's address has changed, open your group's invite at the new one, and then import this file.",
            ),
          ),
          files,
        ),
      ),
  ];
}

/** What is shown in place of the games while the phone's storage cannot be read. */
export const unreadable = () =>
  h(
    "div.notice.wrong.offer",
    {},
    h("p", {}, say("This phone's storage does not answer, so any games that wait in it are not shown.")),
    button("reload", say("Try again")),
  );

/** @type {(held: Held) => Child} */
function item(held) {
  const forget = button(`forget ${held.url}`, say("Remove from this phone"), { class: "danger" });
  if (held.absent === "lost")
    return [
      card(held),
      h("div.buttons", {}, button(`send-again ${held.url}`, say("Send it again"), { class: "primary" }), forget),
    ];
  if (!held.absent) return card(held);
  // A phone that is locked out shows nothing of the game but its players.
  return h(
    "div.card.stack",
    {},
    h("b", {}, held.confirmed.game.players.join(", ")),
    h(
      "p.notice.wrong",
      {},
      `${stateLine(held)} ${say("This phone has no key to this game. Ask for a new invite, or save the game as a file.")}`,
    ),
    button(`save-file ${held.confirmed.group}`, say("Save as a game file")),
    forget,
  );
}

/** @param {Held} held */
function stateLine(held) {
  const first =
    held.absent === "lost"
      ? say("The server no longer has this game.")
      : held.local
        ? say("This game is only on this phone so far.")
        : waitingLine(unconfirmed(held));
  return [first, obstacles.get(held.url)].filter(Boolean).join(" ");
}

/** @param {Held} held */
function card(held) {
  const { url, local, absent } = held;
  const copy = shownCopy(held);
  const [sheet, sides] = [replay(copy.game), sidesOf(copy.game, peopleOf(copy))];
  const { started_at } = copy.metadata;
  const began = [
    new Date(`${dayOf(started_at, copy.dated)}T12:00`).toLocaleDateString(locale(), { dateStyle: "medium" }),
    started_at.includes("T") && ` · ${new Date(started_at).toLocaleTimeString(locale(), { timeStyle: "short" })}`,
  ];
  const over = copy.deleted ? say("Deleted") : headline(sheet, Boolean(copy.later));
  const state = isPlaying(copy) ? `${say("Resume at round %(number)s", { number: sheet.number })} ›` : over;
  return h(
    "a.card",
    { href: local || absent ? `/offline/game#${url}` : url },
    copy.metadata.title && h("b", {}, copy.metadata.title, copy.table && ` · ${copy.table.place}`),
    h("span.meta", {}, h("span", {}, began), h("b", {}, state)),
    h(
      `span.scores.of-${sides.length}`,
      {},
      sides.map((person, side) =>
        h(
          `span.player-${person.colour}`,
          { class: sheet.winners.includes(side) && "winner" },
          nameOf(person),
          " ",
          h("b", {}, number(sheet.standing[side].total)),
        ),
      ),
    ),
    isOnlyHere(held) && h("span.notice", { class: absent || obstacles.has(url) ? "wrong" : "calm" }, stateLine(held)),
  );
}

/** @param {() => void} redraw */
export function listenToCards(redraw) {
  addEventListener("click", async (event) => {
    const [action, value] =
      /** @type {Element} */ (event.target).closest("[data-tap]")?.getAttribute("data-tap")?.split(" ") ?? [];
    if (action === "save-file") saveGames(onlyHere.filter(({ confirmed }) => String(confirmed.group) === value));
    if (action === "reload") location.reload();
    if (action === "forget" && confirm(say("The server does not have these rounds. Remove them for good?")))
      updateGame(value, () => null);
    if (action === "send-again") {
      await (await openGame(value))?.dispatch({ type: "tap", apply: sendAgain });
      syncInBackground();
    }
  });
  onStored(redraw);
  addEventListener("pageshow", redraw);
}
