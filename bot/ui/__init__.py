"""Replies: events and sheets in words, for any front end to draw."""
