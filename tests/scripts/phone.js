// A page with no DOM, on the real app. It does what main.js does, but a test decides each request's fate.

import { tapEvent } from "../../scorekeeper/static/game/taps.js";
import { replay } from "../../scorekeeper/static/scoring/engine.js";
import { query } from "../../scorekeeper/static/sync/draft.js";
import { shownGame } from "../../scorekeeper/static/sync/queue.js";
import { initialState, NOTHING_PENDING, next, nextRequest, pendingOf } from "../../scorekeeper/static/sync/state.js";

const NAMES = ["Anna", "Bartek", "Celina", "Darek"];
let ids = 0;

/** Two phones at one new game. */
export async function table(ask, players = 3, settings = {}) {
  const url = await ask("start", NAMES.slice(0, players), settings);
  const pages = ["one", "two"].map((id) => new Page(ask, url, { phone: { id, called: false }, pending: "null" }));
  for (const page of pages) await page.load();
  return pages;
}

export class Page {
  constructor(ask, url, storage) {
    Object.assign(this, { ask, url, storage });
  }

  request(path, body = null, accept = "application/json") {
    return this.ask("ask", this.url + path, body, accept);
  }

  /** A form on another page of this phone. */
  async post(path, fields) {
    const { revision, csrf } = await this.server();
    return this.request(path, query({ revision, token: `t${ids++}`, csrf_token: csrf, ...fields }), "text/html");
  }

  async server() {
    return (await this.request("")).body.known;
  }

  async load() {
    this.flight = null;
    this.state = initialState(await this.server(), this.storage.phone, JSON.parse(this.storage.pending));
    this.store();
    return this;
  }

  store() {
    Object.assign(this.storage, { pending: JSON.stringify(pendingOf(this.state)), phone: this.state.phone });
  }

  dispatch(event) {
    this.state = next({ ...this.state, ...NOTHING_PENDING, ...JSON.parse(this.storage.pending) }, event);
    this.store();
  }

  /** Taps, separated by commas. */
  tap(taps) {
    for (const tap of taps.split(", ")) this.dispatch(tapEvent(tap.split(" "), `${this.state.phone.id}-${ids++}`));
  }

  /** Send the next request, which may not arrive. Its reply stays in flight. */
  async send(arrives = true) {
    this.dispatch({ type: "retry" });
    const wanted = nextRequest(this.state);
    if (!wanted) return null;
    this.dispatch({ type: "sent", request: wanted });
    const body = wanted.fields ? query({ ...wanted.fields, csrf_token: this.state.known.csrf }) : null;
    this.flight = arrives ? await this.request(wanted.path, body) : { status: 0 };
    return wanted;
  }

  receive(arrives = true) {
    if (this.flight) this.dispatch({ type: "reply", ...(arrives ? this.flight : { status: 0 }) });
    this.flight = null;
  }

  async lose(what) {
    await this.send(what === "reply");
    this.receive(false);
  }

  /** Poll, and make requests until there are none. Returns their kinds. */
  async sync() {
    this.receive();
    this.dispatch({ type: "polled", status: 200, stamp: (await this.server()).stamp });
    const kinds = [];
    for (let wanted = await this.send(); wanted; wanted = await this.send()) {
      this.receive();
      if (kinds.push(wanted.kind) > 60) throw new Error(`no end of requests: ${kinds.slice(-6)}`);
    }
    return kinds;
  }

  get totals() {
    return replay(shownGame(this.state)).standing.map(({ total }) => total);
  }

  async recorded(key = "bid") {
    return (await this.server()).game.rounds.map((round) => round[key]);
  }
}
