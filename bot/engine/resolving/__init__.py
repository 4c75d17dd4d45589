"""Running steps onto sheets."""
