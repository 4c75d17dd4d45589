"""Discord: the client, and replies fitted to its limits."""
