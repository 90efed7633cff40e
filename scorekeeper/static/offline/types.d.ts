/** A new game's form, read: its game, or what is wrong and at which field. */
type Reading = { game: Game } | { fault: Phrase; field: string };
