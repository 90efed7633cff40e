// Phones store `Known`, `Pending`, `GroupData` and `Phone`, so their fields keep their released names.

// What the server tells the page: web/display/script_data.py.

/** A game as the server last described it. */
interface Known {
  revision: number;
  stamp: string;
  /** Its group's id. */
  table: number | null;
  /** Its metadata, as in a game file. */
  about: { id?: string; title?: string; started_at: string; changed_at?: string };
  /** It was started on this phone, and the server does not have it yet. `after` is the game whose rematch it is. */
  local?: { at: number; after?: string };
  /** The server has refused this phone. */
  locked?: boolean;
  playing: boolean;
  game: Game;
  people: Person[];
  draft: [string, DraftValue][];
  /** The latest revisions, newest first. `deals` is how many rounds one added at the end of the sheet. */
  recent: { revision: number; token: string; deals: number }[];
  undo: boolean;
  redo: boolean;
  csrf: string;
  version: string;
  /** It changes whenever the server starts. */
  run?: string;
}
interface Person {
  name: string;
  badge: string;
  colour: number;
  /** The classes that fit the name into its place. */
  size: string;
}
interface Conflict {
  /** The position of a round that was recorded meanwhile. */
  rival: number | null;
  same: boolean;
  /** The revision that recorded it. */
  settles: number;
}
/** Where a correction goes. */
interface Place {
  position: number;
  inserting: boolean;
  action: string;
}
interface Reply {
  known: Known;
  page?: string;
  /** The revision that the request made. */
  made?: number | null;
  error?: string;
  conflict?: Conflict;
  place?: Place;
}

// The round being entered.

type DraftValue = number | string | boolean | undefined;
/** What all the scorers' phones share of it, by the form's names. Marriages are in the order of their declaring. */
interface Draft {
  bidder?: number;
  bid?: number;
  dark?: boolean;
  talon_aces?: number;
  talon_cards?: number;
  talon_marriage?: string;
  [marriage: string]: DraftValue;
}
/** A number that is half entered, in one of four ways. */
interface Part {
  tens?: number;
  hundreds?: number;
  digits?: string;
  counted?: number[];
}
interface Entry {
  dealer: number;
  draft: Draft;
  cards: Points;
  scores: Points;
  mode: "cards" | "count" | "called";
  /** The bid is being changed, from the usual bids or from all. */
  bidding: false | "usual" | "all";
  /** The seat whose number comes next, if not simply the first without one. The dealer of four stands for the talon. */
  focus: number | null;
  part: Part | null;
  /** The entry before each tap, the latest last. */
  past: Entry[];
}

// The page's state.

/** A round that is saved on the phone, and not yet confirmed by the server. */
interface Waiting {
  /** It becomes the token of the round's revision. */
  id: string;
  round: Deal;
  /** When it was saved, in seconds by the phone's clock. */
  at?: number;
  /** What the server had when its entry was started. A round recorded after that is its rival. */
  revision: number;
  seen: Draft;
  offered: Draft[];
  /** It has been sent, and so may be recorded. */
  tried?: boolean;
  /** It was undone after that, and the server has to be told. */
  withdrawn?: boolean;
  /** The answer to a conflict, and the revision at which it was asked. */
  answer?: Conflict & { replace: boolean; revision: number };
  /** The request as compat/format-1-2.js found it queued. A repeat is recognised only if it is sent unchanged. */
  released?: { path: string; body: string; next: number | null; asked?: number };
}
/** The part of a game's state that only this phone has. It outlives the page, and the tabs share it. */
interface Pending {
  waiting: Waiting[];
  entry: Entry | null;
  /** The revision at which the entry was started, or the last since then that left its deal alone. */
  since: number;
  /** The game has moved on to another deal, or ended, since the entry was started. */
  overtaken: boolean;
  /** The server's draft when it was last heard from. */
  seen: Draft;
  /** Drafts sent since, any of which it may have now. */
  offered: Draft[];
  /** The draft's fields that two phones have set differently. */
  clash: string[];
  /** For Redo: each waiting round that was undone, and the sheet's length without it. */
  undone: { round: Deal; length: number }[];
}
interface Phone {
  id: string;
  called: boolean;
}
/** A "step" is an Undo or a Redo, and a "look" only fetches the game. */
interface ServerRequest {
  kind: "round" | "withdraw" | "step" | "draft" | "look";
  path: string;
  fields?: Record<string, DraftValue>;
  id?: string;
  draft?: Draft;
}
interface Question {
  id: string;
  error: string;
  conflict?: Conflict;
  /** Marriages that another phone has ticked, and that the round lacks. */
  overlooked?: string[];
}
type Dialog = { kind: "question" } | { kind: "row"; position: number } | { kind: "confirm"; tap: string };
interface State extends Pending {
  known: Known;
  phone: Phone;
  status: "idle" | "sending" | "waiting" | "asking" | "locked";
  /** While sending. */
  request: ServerRequest | null;
  /** While asking: about the first waiting round. */
  question: Question | null;
  /** A waiting round, opened to be put right. */
  fix: { id: string; entry: Entry } | null;
  /** An Undo or a Redo for the server. */
  step: ServerRequest | null;
  /** A draft that the server refused, which is not sent again. */
  refused: Draft | null;
  /** The server has something newer, or the session's token has expired. */
  behind: false | "changed" | "expired";
  trouble: null | "no_connection" | "server_fails";
  /** About the last tap. */
  notice: Phrase | null;
  screen: "sheet" | "entry";
  dialog: Dialog | null;
}
/** Anything that changes the state. A status of 0 means that no reply came. */
type GameEvent =
  | { type: "tap"; apply: (state: State) => State }
  | { type: "sent"; request: ServerRequest }
  | { type: "reply"; status: number; body?: Reply }
  | { type: "polled"; status: number; stamp?: string }
  | { type: "stored"; known: Known | null }
  | { type: "retry" };
interface Store<T> {
  /** False after the browser refused to store it. */
  works: boolean;
  get(): T | null;
  set(value: T | null): void;
}

// What a phone stores to work offline.

/** What `/shelf` says: web/views/offline.py. */
interface OfflineData {
  csrf: string;
  /** The id of the phone's current group. */
  table: number | null;
  rules: Rules;
  /** Every spelling, with the name of the person that it stands for. */
  players: { name: string; person: string; colour: number }[];
  games: Record<string, Known>;
  /** It changes with the app, and with the language. */
  release: string;
  files: string[];
  pages: string[];
}
/** The part of it that a phone stores, under `shelf`. */
type GroupData = Pick<OfflineData, "table" | "rules" | "players">;

/** A game that the phone holds. */
interface StoredGame {
  url: string;
  known: Known;
  own: Pending | null;
}
