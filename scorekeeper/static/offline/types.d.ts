/** What `/shelf` says: web/views/offline.py. */
interface Shelf {
  csrf: string;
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
type Home = Pick<Shelf, "table" | "rules" | "players">;

/** A game that the phone holds. */
interface Held {
  url: string;
  known: Known;
  own: Kept | null;
}
/** A new game's form, read: its game, or what is wrong and at which field. */
type Reading = { game: Game } | { fault: Phrase; field: string };
