"""Other people's files: spreadsheets and BG Stats, read as results. See docs/import.md."""
