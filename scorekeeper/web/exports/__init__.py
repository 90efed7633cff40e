"""Downloads: game files, spreadsheets and pictures."""
