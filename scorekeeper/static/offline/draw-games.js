// The games that the phone holds, as cards with their true totals.
import { peopleOf, sidesOf } from "../display/people.js";
import { number, say } from "../display/reasons.js";
import { headline, waitingLine } from "../display/wording.js";
import { syncInBackground } from "../game/background.js";
import { button, h, nameOf } from "../game/dom.js";
import { replay } from "../scoring/engine.js";
import { isPlaying, shownCopy } from "../sync/changes.js";
import { onStored, readGames, updateGame } from "../sync/database.js";
import { fileOfHeld } from "../sync/game-file.js";
import { isOnlyHere, obstacles } from "../sync/send.js";
import { openGame } from "../sync/session.js";
import { sendAgain } from "../sync/state.js";
import { save } from "./downloads.js";

/** @param {Held} held */
const lastPlayed = ({ confirmed: { metadata }, waiting }) =>
  waiting.at(-1)?.at ?? Date.parse(metadata.changed_at ?? metadata.started_at) / 1000;

/** @param {Held[]} games */
export const latestFirst = (games) => [...games].sort((one, other) => lastPlayed(other) - lastPlayed(one));

/** @type {(games: Held[]) => Child} */
export function cards(games) {
  return [
    games.length > 0 &&
      h(
        "ul.games",
        {},
        latestFirst(games).map((held) => h("li", { class: held.absent && "stack" }, item(held))),
      ),
    games.some(isOnlyHere) &&
      h(
        "details",
        {},
        h("summary", {}, say("save_file")),
        h("div.stack", {}, h("p", {}, say("why_file")), button("save-file", say("save_file"))),
      ),
  ];
}

/** @type {(held: Held) => Child} */
function item(held) {
  const forget = button(`forget ${held.url}`, say("forget"), { class: "danger" });
  if (held.absent === "lost")
    return [
      card(held),
      h("div.buttons", {}, button(`send-again ${held.url}`, say("send-again"), { class: "primary" }), forget),
    ];
  if (!held.absent) return card(held);
  // A phone that is locked out shows nothing of the game but its players.
  return h(
    "div.card.stack",
    {},
    h("b", {}, held.confirmed.game.players.join(", ")),
    h("p.notice.wrong", {}, `${stateLine(held)} ${say("no_key")}`),
    button("save-file", say("save_file")),
    forget,
  );
}

/** @param {Held} held */
function stateLine(held) {
  const obstacle = obstacles.get(held.url);
  const first = held.absent === "lost" ? say("lost") : held.local ? say("not_sent_yet") : waitingLine(held.waiting);
  return [first, obstacle && say(...obstacle)].filter(Boolean).join(" ");
}

/** @param {Held} held */
function card(held) {
  const { url, local, absent } = held;
  const copy = shownCopy(held);
  const [sheet, sides] = [replay(copy.game), sidesOf(copy.game, peopleOf(copy))];
  const language = document.documentElement.lang.replace("en", "en-GB");
  const began = new Date(copy.metadata.started_at).toLocaleString(language, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const state = isPlaying(copy) ? `${say("resume", { number: sheet.number })} ›` : headline(sheet, Boolean(copy.later));
  return h(
    "a.card",
    { href: local || absent ? `/offline/game#${url}` : url },
    copy.metadata.title && h("b", {}, copy.metadata.title, copy.table && ` · ${copy.table.place}`),
    h("span.meta", {}, began, h("b", {}, state)),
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
    const [action, url] =
      /** @type {Element} */ (event.target).closest("[data-tap]")?.getAttribute("data-tap")?.split(" ") ?? [];
    if (action === "save-file") {
      const [text, day] = [fileOfHeld((await readGames()).filter(isOnlyHere)), new Date().toISOString().slice(0, 10)];
      save(new File([text], `1000-${day}.json`, { type: "application/json" }));
    }
    if (action === "forget" && confirm(say("ask.forget"))) updateGame(url, () => null);
    if (action === "send-again") {
      await (await openGame(url))?.dispatch({ type: "tap", apply: sendAgain });
      syncInBackground();
    }
  });
  onStored(redraw);
  addEventListener("pageshow", redraw);
}
