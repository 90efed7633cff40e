// Rounds on their way to the server. Each stays on the phone until it is recorded, and its token makes repeats harmless.
import { kept } from "./kept.js";
import { game, parse, request } from "./live.js";
import { all, one } from "./page.js";

const store = kept(`outbox ${game.dataset.url}`);
let sending = false;
let timer;
let answered;

/** The token of a round that the server sent back with a question or an error. Nothing goes until it is settled. */
export let held = null;
export const waiting = () => store.get() ?? [];

function keep(rounds) {
  store.set(rounds.length ? rounds : null);
  if (!rounds.length) show();
}

function show() {
  const rounds = waiting();
  const items = rounds.map(({ label }) => Object.assign(document.createElement("li"), { textContent: label }));
  if (one("#waiting ol").textContent !== rounds.map(({ label }) => label).join("")) one("#waiting ol").replaceChildren(...items);
  one("#waiting").hidden = !rounds.length;
  one("#waiting").classList.toggle("held", Boolean(held));
}

/** `handle(page, token, recorded)` gets the server's page for each round. It returns false to be asked again later. */
export function start(handle) {
  answered = handle;
  addEventListener("online", send);
  show();
  send();
}

/**
 * Queue a form, in place of the held round if there is one, and return its token.
 * `then` is the revision that the round after it starts from, if that is not the one that it makes itself.
 */
export function add(url, data, label, then) {
  const rounds = waiting();
  const token = crypto.getRandomValues(new Uint32Array(4)).join("-");
  data.set("token", token);
  const revision = Number(data.get("revision"));
  const round = { url, token, label, revision, then, kind: data.get("kind"), body: String(new URLSearchParams(data)) };
  keep(held ? [{ ...round, asked: rounds[0]?.revision }, ...rounds.filter((each) => each.token !== held)] : [...rounds, round]);
  held = null;
  return token;
}

/** Only the first round is ever sent, so the one behind it learns its revision now: `then`, or else the first's own. */
export function drop(token, then) {
  const rounds = waiting();
  if (rounds[0]?.token === token && rounds[1]) rounds[1].revision = then ?? rounds[0].revision;
  keep(rounds.filter((round) => round.token !== token));
  if (held === token) held = null;
}

export async function send() {
  if (sending || held) return show();
  sending = true;
  clearTimeout(timer);
  while (waiting().length && !held && (await deliver(waiting()[0])));
  sending = false;
  show();
  if (waiting().length && !held) timer = setTimeout(send, 2000);
}

async function deliver(round) {
  try {
    const body = new URLSearchParams(round.body);
    body.set("revision", round.revision);
    body.set("csrf_token", one("[name=csrf_token]").value);
    const response = await request(round.url, { method: "POST", body }, 5);
    if (response.status === 400) await renewSession();
    if (!response.ok && response.status !== 409 && response.status !== 422) return false;
    const page = await parse(response);
    // A refused correction comes back on a page of its own. As a new round it gets the question again.
    if (!page && !response.ok) keep(waiting().map((each) => (each.token === round.token ? asNewRound(each) : each)));
    if (!page) return false;
    if (response.ok) drop(round.token, round.then ?? round.revision + 1);
    else held = round.token;
    if (answered(page, round.token, response.ok) !== false) return true;
    held = null;
  } catch {
    // No answer. The round may or may not have been recorded, and sending it again settles that.
  }
  return false;
}

const asNewRound = (round) => ({ ...round, url: `${game.dataset.url}/rounds`, revision: round.asked ?? -1, then: null });

async function renewSession() {
  const token = one("[name=csrf_token]", await parse(await request(game.dataset.url))).value;
  for (const field of all("[name=csrf_token]")) field.value = token;
}
