"""Reading the table at the top of a sheet."""

import re


def profile_in(text):
    """Return the figures in a message's table of scores, by their headings."""
    table = re.search(r"```\n([^`]+)\n```", text)
    rows = [row.split() for row in table[1].splitlines()] if table else []
    pairs = zip(rows[::2], rows[1::2], strict=True)
    return {name: figure for pair in pairs for name, figure in zip(*pair, strict=True)}
