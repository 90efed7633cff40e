// Converts what the game pages of formats 1 and 2 left in localStorage: the rounds that waited to be sent, under
// `outbox <path>`, and the form that was being filled in, under `typed <path>`.

import { dealerOf } from "../scoring/engine.js";
import { MARRIAGES } from "../scoring/rounds.js";
import { blank, called, changed, conceded, played } from "../sync/entry.js";
import { fetchGame } from "../sync/http.js";
import { storesOf } from "../sync/session.js";
import { NOTHING_PENDING } from "../sync/state.js";
import { storedUrls, storedValue } from "../sync/storage.js";

/** @type {(fields: URLSearchParams, game: Game) => Entry} */
function entryOf(fields, game) {
  /** @param {string} name */
  const whole = (name) => (/^\d+$/.test(fields.get(name) ?? "") ? Number(fields.get(name)) : undefined);
  /** @param {string} name */
  const points = (name) => game.players.map((_, seat) => whole(`${name}-${seat}`) ?? null);
  const names = ["bidder", ...Object.keys(MARRIAGES), "talon_aces", "talon_cards"];
  const draft = changed(Object.fromEntries(names.map((name) => [name, whole(name)])), {
    bid: whole("other_bid") ?? whole("bid"),
    dark: fields.has("dark") || undefined,
    talon_marriage: fields.get("talon_marriage") || undefined,
  });
  return {
    ...blank(game, whole("dealer") ?? dealerOf(game), false, draft),
    cards: points("cards"),
    scores: points("scores"),
  };
}

/** @type {(fields: URLSearchParams, game: Game) => Deal} */
function roundOf(fields, game) {
  const [entry, kind] = [entryOf(fields, game), fields.get("kind")];
  if (kind === "called") return called(entry, fields.get("made") === "true");
  return kind === "redeal"
    ? { kind, dealer: entry.dealer }
    : kind === "conceded"
      ? conceded(entry)
      : played(entry, game);
}

/**
 * Add the old rounds and the old form to what the phone has pending.
 * @param {Pending} pending
 * @param {Game} game
 * @param {{ url: string, token: string, revision: number, then: number | null, asked?: number, body: string }[]} outbox
 * @param {{ fields: string[][] } | null} typed
 * @returns {Pending}
 */
export function withOldRounds(pending, game, outbox, typed) {
  const waiting = outbox.map(({ url, token, revision, then, asked, body }, place) => ({
    id: token,
    round: roundOf(new URLSearchParams(body), game),
    revision,
    seen: {},
    offered: [],
    // Only the first can have been sent.
    released: place ? undefined : { path: url.slice(url.indexOf("/rounds")), body, next: then, asked },
  }));
  const fields = new URLSearchParams(typed?.fields);
  const entry = typed && !pending.entry ? entryOf(fields, game) : null;
  const typing = entry ? { entry, since: Number(fields.get("revision")), offered: [entry.draft] } : {};
  return { ...pending, ...typing, waiting: [...pending.waiting, ...waiting] };
}

/**
 * Convert what is stored for one game, and remove the old keys.
 * @type {(url: string, game: Game) => void}
 */
export function takeOverGame(url, game) {
  const [outbox, typed, store] = [storedValue(`outbox ${url}`), storedValue(`typed ${url}`), storesOf(url).own];
  if (!outbox.get() && !typed.get()) return;
  store.set(withOldRounds(store.get() ?? NOTHING_PENDING, game, outbox.get() ?? [], typed.get()));
  if (store.works) for (const old of [outbox, typed]) old.set(null);
}

/** Convert every game that has old rounds waiting. Those pages stored no game, so the server is asked for it. */
export async function takeOverOutboxes() {
  for (const url of storedUrls(/^outbox /)) {
    const { body } = await fetchGame(url);
    if (body) takeOverGame(url, body.known.game);
  }
}
