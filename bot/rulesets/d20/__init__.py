"""d20 Modern."""
