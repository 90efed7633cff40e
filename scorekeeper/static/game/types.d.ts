/** What a page's `#data` element holds. */
interface PageData extends Partial<Reply> {
  url: string;
}
/** What is wrong with a form, and at which field. */
interface Fault {
  field: string;
  fault: string;
}
/** Every spelling that the phone knows, with the person that it stands for. */
type Roster = { name: string; person: string }[];
/** What a control does, and with what: ["bid", "140"]. */
type Tap = [action: string, ...values: string[]];

// Drawing.

type Mark = [label: string, used?: number, most?: number];
interface Tile {
  gold: boolean;
  marks: Mark[];
  deals: string | null;
}
/** As in web/play/sheet/hand.py. */
interface Hand {
  trumps: string | null;
  about: string;
  doubled: string | null;
  contract: string;
  marriages: string;
  needs: string;
  detail: string | null;
}
type Attributes = Record<string, string | number | boolean | null | undefined>;
interface Shape {
  tag: string;
  attributes: Attributes;
  children: (Shape | string)[];
}
type Child = Shape | string | number | false | null | undefined | Child[];
/** What opens over the sheet. `right` stands at the end of its bar. */
interface Page {
  title: Child;
  right?: Child;
  content: Child;
}
/** What the server's markup for the menu is filled with. */
interface Filling {
  /** By the names in `data-when` and `data-unless`. */
  facts: Record<string, boolean | undefined>;
  /** The text for each `__gap__`. */
  gaps: Record<string, string>;
  /** The fields' values, by their names. */
  fields: Record<string, string | number | undefined>;
  /** Elements' content, by their ids. */
  parts: Record<string, Child>;
}
/** What the entry's screens need beside the entry. `game` holds the rounds before it. */
interface EntryContext {
  game: Game;
  people: Person[];
  rules: string;
  notice?: Child;
  /** The sheet may hold this very round by now, so no totals are forecast. */
  overtaken?: boolean;
  /** The verdict of the called round that is being corrected. */
  was?: boolean;
  fix?: Fix | null;
}
