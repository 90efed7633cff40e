"""What a phone's script fetches and posts, and what it keeps for use with no network."""
