// Facts have the shape of scoring/plain_data.py, and results that of scoring/sheet.py.

/** A game that a phone stored with an earlier release lacks the settings that are optional. */
interface Rules {
  bid_step: number;
  rounding: "5" | "10-up" | "10-down";
  bidder_rounded: boolean;
  bidder_scores?: "bid" | "taken";
  marriage_values?: "hearts-high" | "clubs-high";
  ace_marriage: boolean;
  golden_rounds: boolean;
  golden_restart: boolean;
  dark_bid: boolean;
  dark_doubles?: "bidder" | "everyone";
  target: number;
  round_limit: number;
  barrel: number;
  barrel_rounds: number;
  barrel_own_bids: boolean;
  barrel_failed_bid: "fall" | "stay";
  barrel_opponent_wins: boolean;
  barrel_jump: boolean;
  barrel_knock_off: boolean;
  barrel_third_fall: boolean;
  lock: number;
  zeros: "total" | "in-a-row" | "off";
  zeros_limit: number;
  zero_after_rounding: boolean;
  zeros_doubled: boolean;
  zeros_on_barrel: boolean;
  redeal_penalty: boolean;
  dump_truck: "off" | "plus" | "both";
  concession_cost: "zero" | "nothing" | "third" | "bid" | "bid-and-third";
  concession_pay: "60" | "half" | "bomb";
  talon: "nothing" | "cards" | "aces-40" | "aces-50" | "marriage";
  discards: "counted" | "lost";
}

/** A number for each side. */
type Points = (number | null)[];
/** Each marriage's seat. */
type Marriages = Record<string, number>;

interface Talon {
  aces?: number;
  cards?: number;
  marriage?: string;
}
/** What any entry may have: a note, its id, its earlier versions, and whether it was inserted later. */
interface Kept {
  note?: string;
  id?: string;
  was?: Round[];
  inserted?: boolean;
}
interface Bid extends Kept {
  dealer: number;
  bidder: number;
  bid: number;
  dark?: boolean;
  partner_unknown?: boolean;
}
interface Played extends Bid {
  kind: "played";
  cards: Points;
  marriages?: Marriages;
  talon?: Talon;
}
interface Called extends Bid {
  kind: "called";
  made: boolean;
  scores: Points;
  marriages?: Marriages;
}
interface Conceded extends Bid {
  kind: "conceded";
}
interface Redeal extends Kept {
  kind: "redeal";
  dealer: number;
}
interface Adjustment extends Kept {
  kind: "adjustment";
  seat: number;
  points: number;
}
type Contract = Played | Called | Conceded;
type Deal = Contract | Redeal;
type Round = Deal | Adjustment;

interface Game {
  players: string[];
  pairs?: boolean;
  rules: Rules;
  first_dealer: number;
  rounds: Round[];
  start?: Standing[];
  next_dealer?: number;
  ended?: boolean;
  highest_wins?: boolean;
  rounds_before?: number;
  totals?: Points;
  winners?: number[];
}

/** A seat of a game's later part: the earlier seat whose total it takes, or else what it starts from. */
interface Place {
  name: string;
  seat: number | null;
  total: number;
}

interface Standing {
  total: number;
  zeros: number;
  barrel_rounds: number | null;
  falls: number;
  concessions: number;
}
type Reason = [why: string, before: number, after: number];
interface Cell {
  standing: Standing;
  change: number;
  reasons: Reason[];
}
interface Row {
  round: Round;
  number: number | null;
  cells: Cell[];
  counted: boolean;
}
interface Moment {
  golden: boolean;
  redeals: number;
  last: boolean;
  restart: Standing[] | null;
}
interface Sheet {
  game: Game;
  rows: Row[];
  standing: Standing[];
  winners: number[];
  /** Of the next round, as are `golden` and `redeals`. */
  number: number;
  golden: boolean;
  redeals: number;
}

/** One side's standing while the steps work on it. */
interface Side extends Standing {
  number: number;
  before: Standing;
  beganOnBarrel: boolean;
  plays: boolean;
  bids: boolean;
  score: number;
  reasons: Reason[];
}

declare const WORDS: Words;
/** What fills a message's gaps. */
type Values = Record<string, string | number>;
/** A message that changes with a number, or for a pair, has a text for each of its forms. */
interface Words {
  language: string;
  messages: Record<string, string | Record<string, string>>;
  terms: Record<string, string>;
  presets: Record<string, Rules>;
}
