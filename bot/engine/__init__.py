"""The rules engine: tables, sheets, effects and the clock. It names no game and does no I/O."""
