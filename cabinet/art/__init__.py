"""The cabinet's look, shared by scenes and games: colours, avatars and effects."""
