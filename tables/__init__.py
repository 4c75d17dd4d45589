"""The built-in tables and rules, as JSON."""
