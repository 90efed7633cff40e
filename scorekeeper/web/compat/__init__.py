"""What only the pages of older releases ask for. A module is named for the formats that it serves."""
