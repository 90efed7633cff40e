// A phone that runs the real sync modules against the real app. A test decides each request's fate.
import assert from "node:assert/strict";
import { indexedDbOver, loadModules, Storage } from "./browser.js";
import { seeded } from "./seeded.js";

export const NAMES = ["Anna", "Bartek", "Celina", "Darek"];
const MODULES = [
  ...["game/taps", "upgrade/take-over", "scoring/engine"],
  ...["changes", "database", "game-file", "local-games", "rebase", "send", "session", "state", "storage"].map(
    (name) => `sync/${name}`,
  ),
];
const BYTES = [...Array(256).keys()];
let phones = 0;

/** Two phones at one new game. */
export async function table(ask, players = 3, settings = {}, seed = ++phones) {
  const url = await ask("start", NAMES.slice(0, players), settings);
  return [await new Device(ask, 2 * seed).open(url), await new Device(ask, 2 * seed + 1).open(url)];
}

export class Device {
  /** What becomes of a request: it is "answered", or its "request" or its "reply" is lost. */
  fate = () => "answered";
  /** It runs while a reply is on its way. */
  meanwhile = () => {};
  requests = [];
  /** Seconds by which its clock is wrong. */
  skew = 0;
  /** Whose cookies it sends. */
  browser = "first";

  constructor(ask, seed, { rows, indexedDB, localStorage } = {}) {
    this.ask = ask;
    this.pick = seeded(seed);
    this.rows = rows ?? new Map();
    this.indexedDB = indexedDB ?? indexedDbOver(this.rows);
    this.localStorage = localStorage ?? new Storage();
  }

  /** Another tab on the same phone. */
  tab = () => new Device(this.ask, 1e6 + ++phones, this).open(this.state.url);

  fetch = async (path, { body } = {}) => {
    const fate = this.fate();
    this.requests.push(body ? (["changes", "draft", "file"].find((name) => body.has(name)) ?? path) : "look");
    const { status, text } =
      fate === "request" ? {} : await this.ask("ask", path, body ? String(body) : null, this.browser);
    await this.meanwhile();
    if (fate !== "answered") throw new TypeError("Failed to fetch");
    return { status, text: async () => text };
  };

  /** Start a page afresh, with nothing but what is stored. */
  async restart() {
    const getRandomValues = (array) => array.map(() => [0, 1, 2, 3].reduce((sum) => sum * 256 + this.pick(BYTES), 0));
    const now = () => 1000 * (this.ask.now + this.skew);
    const { indexedDB, localStorage, fetch } = this;
    const clock = class extends Date {
      static now = now;
    };
    this.app = await loadModules(MODULES, { indexedDB, localStorage, fetch, crypto: { getRandomValues }, Date: clock });
    await this.app.takeOver();
  }

  /** Load a game's page: the server's, or with `offline` the phone's own. */
  async open(url = this.state.url, offline = false) {
    await this.restart();
    const { copy, csrf } = offline ? {} : await this.served(url);
    this.session = await this.app.openGame(url, { csrf, fresh: copy && this.app.newHeld(url, copy) });
    this.app.enterGroup(copy ?? this.session.state.confirmed);
    if (copy) await this.session.dispatch({ type: "loaded", copy });
    return this;
  }

  /** Go on to another game that the phone holds. */
  async go(url) {
    this.session = await this.app.openGame(url, { csrf: this.state.csrf });
  }

  async served(url = this.state.url) {
    const { status, text } = await this.ask("ask", `${url}/sync`, null, this.browser);
    return status === 200 ? JSON.parse(text) : {};
  }

  /** Taps, separated by commas, or an edit as a form makes it. */
  async tap(taps) {
    for (const tap of typeof taps === "string" ? taps.split(", ") : [taps])
      await this.app.act(this.session, typeof tap === "string" ? tap.split(" ") : tap);
  }

  /** What an open page does in its next two seconds. Returns the kinds of its requests. */
  async sync() {
    this.requests = [];
    await this.session.dispatch({ type: "retry" });
    const { status, text } =
      this.fate() === "answered" ? await this.ask("ask", `${this.state.url}/poll`, null, this.browser) : { status: 0 };
    await this.session.dispatch({ type: "polled", status, stamp: text });
    await this.session.run();
    return this.requests;
  }

  /** What any page does in the background. */
  async syncAll() {
    await this.app.syncAll().catch((error) => assert.ok(this.indexedDB.lost, error));
    await this.session?.dispatch({ type: "stored" });
  }

  /** Try to send, and lose the "request" or the "reply". */
  async lose(what) {
    this.fate = () => what;
    await this.session.dispatch({ type: "retry" });
    await this.session.run();
    this.fate = () => "answered";
  }

  post(action, fields = {}) {
    return this.ask("post", this.state.url, action, fields);
  }

  /** Copied, since values of another context are never strictly equal to ours. */
  get state() {
    return structuredClone(this.session.state);
  }

  get game() {
    return structuredClone(this.app.shownCopy(this.session.state).game);
  }

  get facts() {
    return structuredClone(this.app.factsOf(this.app.shownCopy(this.session.state)));
  }

  get totals() {
    return Array.from(this.app.replay(this.game).standing, ({ total }) => total);
  }

  /** The id of the entry at this position of the phone's sheet. */
  id(position) {
    return this.game.rounds.at(position).id;
  }

  async recorded(key = "bid") {
    return (await this.served()).copy.game.rounds.map((round) => round[key]);
  }
}
