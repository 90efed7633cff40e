"""What the pages of every subject use: the language, form fields, links and static files."""
