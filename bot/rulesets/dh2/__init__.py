"""Dark Heresy, second edition."""
