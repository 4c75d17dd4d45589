"""The fight: attacks, turns, time, care, and who is in it."""
