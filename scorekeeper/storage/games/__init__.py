"""One game: creating it, changing it by revisions, and what is derived from it."""
