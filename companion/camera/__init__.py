"""The camera over the table: its sources, its process, and how it follows a game."""
