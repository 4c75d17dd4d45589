"""Exact chances, from running the resolver itself over every fall of the dice."""
