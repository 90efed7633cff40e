// What format 3 stored, as far as it is read.

interface Known3 {
  revision: number;
  table: number | null;
  about: Copy["metadata"];
  local?: { at: number; after?: string };
  locked?: boolean;
  game: Game;
  people: Person[];
  draft: Copy["draft"];
  /** The latest revisions. `deals` is how many rounds one added at the end of the sheet. */
  recent: { revision: number; token: string; deals: number }[];
}
interface Pending3 extends Shared {
  /** `revision` is the server's when the round was begun. A `withdrawn` one was undone, but may have arrived. */
  waiting: ({ id: string; round: Deal; at?: number; revision: number; withdrawn?: boolean } & Shared)[];
  entry: Entry | null;
  /** The revision at which the entry was begun. */
  since: number;
}

// What formats 1 and 2 stored.

/** A form that waited to be posted. `asked` is the revision that it named before a conflict was answered. */
interface Queued {
  token: string;
  revision: number;
  asked?: number;
  body: string;
}
