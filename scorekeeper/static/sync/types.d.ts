// Phones store `Stored`, with all that it holds, and `GroupData`. Later releases must read them: docs/offline.md.

// What the server tells the script: web/play/phone/script_data.py.

/** A game as the server has it, or will have it after the waiting changes. */
interface Copy {
  game: Game;
  revision: number;
  /** The numbers of the revisions that Undo and Redo take back. */
  undo: number | null;
  redo: number | null;
  /** The latest revisions, the oldest first. */
  log: Revision[];
  /** The ids of the revisions before those, and of the changes that came inside a file or another change. */
  older?: string[];
  covered?: string[];
  stamp: string;
  group: number | null;
  /** As in a game file. */
  metadata: {
    id?: string;
    title?: string;
    note?: string;
    started_at: string;
    changed_at?: string;
    continues?: { id: string; seats: (number | null)[] };
  };
  /** A value of `started_at`, and the date that the server shows for the game with it. */
  dated?: [string, string];
  /** How the players of a game with no rounds stand with each other, in words, and where their games are. */
  rivalry?: { title: string; detail: string; url: string } | null;
  people: Person[];
  draft: [string, DraftValue][];
  deleted?: boolean;
  example?: boolean;
  /** The address of its scoreboard. */
  scoreboard?: string | null;
  /** Its place in a tournament: `AtTable` in web/play/surroundings.py. */
  table?: {
    place: string;
    url: string;
    onward: string;
    id?: string;
    closed?: string | null;
    others?: Record<string, number>;
    words?: Record<string, string>;
  } | null;
  /** The phone has only that table's card. */
  guest?: boolean;
  /** The parts before and after it, and a game that its players have started since. */
  earlier?: GameLink | null;
  later?: GameLink | null;
  following?: GameLink | null;
}
/** All that a change can change. */
interface Facts extends Game {
  title?: string;
  note?: string;
  started_at?: string;
  deleted?: boolean;
}
interface GameLink {
  url: string;
  names: string[];
  /** Of an earlier part that can be read. */
  game?: Game;
  /** It has rounds, or a later part of its own. */
  begun?: boolean;
}
interface Person {
  name: string;
  colour: number;
  /** The classes that fit the name into its place. */
  size: string;
}
/** When a change was made, in seconds: `at` by the phone's clock, or `made_at` by the server's. */
interface Timed {
  id: string;
  at?: number;
  made_at?: number;
  /** The ids of lost revisions that it stands for. */
  covers?: string[];
}
/** `undo` and `redo` are the game's before it. */
interface Revision extends Timed {
  kind: string;
  patch: Patch;
  undo: number | null;
  redo: number | null;
}
/** At `position`, the `old` entries gave way to the `new`. `setup` has the other facts' old and new values. */
interface Patch {
  position: number;
  old: Round[];
  new: Round[];
  setup: Record<string, unknown[]> & { about?: { players?: string[] }[] };
}
interface Reply {
  copy: Copy;
  csrf: string;
  /** Of the app's scripts. */
  version: string;
  /** The ids of changes that did nothing. */
  skipped?: string[];
  refused?: { id: string; error: string };
  draft_refused?: boolean;
  /** Why the whole post was refused. */
  error?: string | null;
  /** The seconds to add to the phone's clock. */
  clock_error?: number;
}
/** With `rival`, the copy is another phone's rematch, which may or may not be this game. */
interface StartReply extends Reply {
  url: string;
  rival: boolean;
}

// Changes, and comparing copies.

type Edit =
  | { kind: "record"; round: Round; shared?: Shared }
  | { kind: "insert"; round: Round; before?: string }
  | { kind: "edit"; round: Round }
  | { kind: "remove"; entry: string }
  | { kind: "note"; entry: string; note: string }
  | { kind: "players"; players: string[]; pairs: boolean; dealer: number }
  | { kind: "dealer"; dealer: number }
  | RulesEdit
  | { kind: "start"; start: Standing[]; rounds_before?: number }
  | { kind: "title"; title: string }
  | { kind: "details"; started_at: string; note: string }
  | { kind: "seat" | "spelling"; seat: number; name: string }
  | { kind: "end"; highest_wins: boolean }
  | { kind: "continue"; later: GameLink | null }
  | { kind: "reopen" | "delete" | "restore" | "undo" | "redo" }
  // A copy is a merge that no other kind can express. A carry follows a correction of an earlier part, and is not sent.
  | { kind: "copy" | "carry"; game: Facts };
type RulesEdit = { kind: "rules"; rules: Rules; rounds_before?: number };
/** The seats with which a game goes on as a later part, and which of them deals first. */
type NewSeats = { kind: "seats"; places: Place[]; dealer: number };
/** Its id becomes the token of its revision. */
type Change = Edit & Timed;

/** A message about the last tap: its name in sheet/draw-board.js, or the server's own words. */
type Notice = [name: string, text?: string];

type Answer = "theirs" | "mine" | "both";
type Setting =
  "players" | "totals" | "rules" | "start" | "ending" | "dealer" | "title" | "note" | "date" | "deleted" | "start_time";
/** By an entry's id, when it was made. */
type Times = Map<string | undefined, number>;
type KeyOf = (round: Round) => string;
/** What each of two sheets has to itself, up to an entry that they share. */
interface Stretch {
  left: Round[];
  right: Round[];
  shared?: [Round, Round];
}
/** A line of two runs of rounds, side by side. With `was`, it is an older entry that a side has corrected or removed. */
interface Line {
  mine?: Round;
  theirs?: Round;
  both?: Round;
  was?: Round;
  disputed: boolean;
}
interface Merge {
  game: Facts;
  lines: Line[];
  /** The parts of the set-up that are disputed. */
  settings: Setting[];
}
interface Rebased extends Merge {
  waiting: Change[];
  /** The server has lost revisions that it had confirmed. */
  restored: boolean;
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
  /** Any other stored word means "cards". */
  mode: "cards" | "called" | "conceded";
  /** With large text, the marriages are on show in place of the points. Until it is set, they are before any point. */
  marrying?: boolean;
  /** The bid is being changed, from the usual bids or from all. */
  bidding: false | "usual" | "all";
  /** The side whose number comes next, if not simply the first without one. The dealer of four stands for the talon. */
  focus: number | null;
  part: Part | null;
  /** The entry before each tap, the latest last. */
  past: Entry[];
}

/** The server's draft when it was last heard from, and the drafts sent since, any of which it may have now. */
interface Shared {
  seen: Draft;
  offered: Draft[];
}
/** A correction being typed: of the entry with this `id`, or of a new one to go before it. No id is the sheet's end. */
interface Fix {
  id?: string;
  inserting: boolean;
  entry: Entry;
}

// A game on the phone.

/** What outlives the page, and what the tabs share. */
interface Held extends Shared {
  url: string;
  confirmed: Copy;
  waiting: Change[];
  /** A newer copy of the server's, which is disputed, or overtakes what is being typed. */
  theirs: Copy | null;
  /** `theirs` is another phone's rematch, which this game has not yet been found to be. */
  rival?: boolean;
  /** The seconds to add to the phone's clock, as the server last said. */
  clockError?: number;
  /** The server is yet to be given the game, which was started here `at` this time, as the rematch or later part of `after`. */
  local: { at?: number; after?: string } | null;
  /** The server refuses this phone, or takes its key and does not have the game. */
  absent: "locked" | "lost" | null;
  /** This phone has changed it, and not only fetched it. */
  scored: boolean;
  /** What the scorer is yet to be told: of a restore, or that this later part has become a game of its own. */
  untold: "went_back" | "own_game" | "other_game" | "handed_over" | null;
  entry: Entry | null;
  /** The draft's fields that two phones have set differently. */
  clash: string[];
  fix: Fix | null;
}
interface Stored extends Held {
  /** A new id for each write, by which a tab notices another's. */
  write: string;
  /** When it last changed, in seconds. */
  used: number;
}
/** With neither changes nor a draft, it only looks. `stamp` is that of the last copy heard. */
interface ServerRequest {
  stamp: string;
  changes?: Change[];
  draft?: Draft;
}
type Dialog = { kind: "question" } | { kind: "confirm"; tap: string } | RulesEdit;
interface State extends Held {
  csrf: string;
  /** This phone enters rounds as called. */
  called: boolean;
  request: ServerRequest | null;
  /** A request has failed, and the next waits for a retry. */
  resting: boolean;
  /** The server has something newer, or must be asked before anything more is sent. */
  behind: false | "changed" | "unsure";
  trouble: null | "no_connection" | "server_fails";
  refused: Reply["refused"] | null;
  /** A draft that the server refused, which is not sent again. */
  refusedDraft: Draft | null;
  /** What has to be answered before the waiting changes can go. */
  question: null | "copies" | "refusal" | "marriage";
  dialog: Dialog | null;
  /** What went wrong with the last tap. */
  notice: Notice | null;
  /** The id of the change that the last tap made. */
  done: string | null;
  screen: "sheet" | "entry" | "page";
  /** On the screen "page", its name and what it is about: ["row", id]. */
  page: string[] | null;
}
/** Anything that changes the state. A status of 0 means that no reply came. */
type GameEvent =
  | { type: "tap"; apply: (state: State) => State }
  | { type: "sent"; request: ServerRequest }
  | { type: "reply"; status: number; body?: Reply }
  | { type: "started"; reply: StartReply }
  | { type: "loaded"; copy: Copy }
  | { type: "polled"; status: number; stamp?: string }
  | { type: "retry" | "stored" };
interface Session {
  state: State;
  /** False after the browser refused to store the game. */
  stores: boolean;
  /** Of the server's scripts, in its last reply. */
  version?: string;
  /** The server has taken changes. */
  delivered?: boolean;
  dispatch(event: GameEvent): Promise<void>;
  run(): Promise<void>;
}
interface Store<T> {
  get(): T | null;
  set(value: T | null): void;
}

// What a phone needs to work offline.

/** What `/phone` says: web/play/phone/offline_views.py. */
interface OfflineData {
  csrf: string;
  /** It tells this server's groups from another's, in a file. */
  server?: string;
  /** The id of the phone's current group, and of all that it has keys to. */
  table: number | null;
  groups: number[];
  rules: Rules;
  /** Whether the group's last game of four was in pairs. */
  pairs?: boolean;
  /** Every spelling, with the name of the person that it stands for. */
  players: { name: string; person: string; colour: number }[];
  /** By address: the latest unfinished games, and those of the phone's that the server has. */
  stamps: Record<string, string>;
  /** It changes with the app, the language and the size of text. */
  release: string;
  files: string[];
  pages: string[];
}
/** The part of it that a phone stores, under `shelf`. */
type GroupData = Pick<OfflineData, "server" | "table" | "rules" | "pairs" | "players">;
