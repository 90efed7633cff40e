// The games that the phone holds, as cards with their true totals.
import { number, say, sayCounted } from "../display/reasons.js";
import { headline } from "../display/wording.js";
import { button, h, nameOf } from "../game/dom.js";
import { replay } from "../scoring/engine.js";
import { fileOf } from "../sync/game-file.js";
import { shownGame } from "../sync/queue.js";
import { obstacles, questions } from "../sync/send.js";
import { forget, hasUnsent, storedGames } from "../sync/stored-games.js";
import { save } from "./downloads.js";

/** @param {StoredGame} game */
const lastPlayed = ({ known, own }) =>
  own?.waiting.at(-1)?.at ?? Date.parse(known.about?.changed_at ?? known.about?.started_at ?? "") / 1000;

/** @type {(games: StoredGame[]) => Child} */
export function cards(games) {
  const latest = [...games].sort((one, other) => lastPlayed(other) - lastPlayed(one));
  return [
    games.length > 0 &&
      h(
        "ul.games",
        {},
        latest.map((game) => h("li", {}, game.known.locked ? lockedCard(game) : card(game))),
      ),
    games.some(hasUnsent) &&
      h(
        "details",
        {},
        h("summary", {}, say("save_file")),
        h("div.stack", {}, h("p", {}, say("why_file")), button("save-file", say("save_file"))),
      ),
  ];
}

/** @param {StoredGame} game */
function waitingLine({ url, known, own }) {
  const count = own?.waiting.filter((item) => !item.withdrawn).length ?? 0;
  const obstacle = obstacles.get(url);
  const lines = [
    known.local
      ? say("not_sent_yet")
      : count
        ? sayCounted("rounds_waiting", count)
        : own?.waiting.length && say("undo_waits"),
    obstacle && say(...obstacle),
  ];
  return lines.filter(Boolean).join(" ");
}

/** @param {StoredGame} game */
function card(game) {
  const { url, known, own } = game;
  const sheet = replay(shownGame({ known, waiting: own?.waiting ?? [], question: questions.get(url) ?? null }));
  const language = document.documentElement.lang.replace("en", "en-GB");
  const began = new Date(known.about?.started_at ?? "").toLocaleString(language, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const state = sheet.winners.length ? headline(sheet) : `${say("resume", { number: sheet.number })} ›`;
  return h(
    "a.card",
    { href: known.local ? `/offline/game#${url}` : url },
    known.about?.title && h("b", {}, known.about.title),
    h("span.meta", {}, began, h("b", {}, state)),
    h(
      `span.scores.of-${known.people.length}`,
      {},
      known.people.map((person, seat) =>
        h(
          `span.player-${person.colour}`,
          { class: sheet.winners.includes(seat) && "winner" },
          nameOf(person),
          " ",
          h("b", {}, number(sheet.standing[seat].total)),
        ),
      ),
    ),
    hasUnsent(game) && h("span.notice", { class: obstacles.has(url) ? "wrong" : "calm" }, waitingLine(game)),
  );
}

/**
 * A phone that is locked out shows nothing of the game but what is its own.
 * @param {StoredGame} game
 */
const lockedCard = (game) =>
  h(
    "div.card.stack",
    {},
    h("b", {}, game.known.game.players.join(", ")),
    h("p.notice.wrong", {}, `${waitingLine(game)} ${say("no_key")}`),
    button("save-file", say("save_file")),
    button(`forget ${game.url}`, say("forget"), { class: "danger" }),
  );

/** @param {() => void} redraw */
export function listenToCards(redraw) {
  addEventListener("click", (event) => {
    const [action, url] =
      /** @type {Element} */ (event.target).closest("[data-tap]")?.getAttribute("data-tap")?.split(" ") ?? [];
    if (action === "save-file")
      save(
        new File([fileOf(storedGames().filter(hasUnsent))], `1000-${new Date().toISOString().slice(0, 10)}.json`, {
          type: "application/json",
        }),
      );
    if (action === "forget" && confirm(say("ask.forget"))) {
      forget(url);
      redraw();
    }
  });
  for (const type of ["storage", "pageshow"]) addEventListener(type, redraw);
}
