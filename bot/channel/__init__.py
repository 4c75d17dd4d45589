"""Runs commands for a channel: load, resolve, write, commit, and only then reply."""
