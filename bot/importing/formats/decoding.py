"""Turns a file's bytes into text, whichever program saved them."""

import re

from bot.common.errors import Refusal

# With more to choose from, a short Windows-1252 file is easily taken for another alphabet.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# These formats can be all letters and digits, and yet are not text to read.
_DOCUMENT_SIGNATURES = (b"%PDF", b"{\\rtf", b"\xd0\xcf\x11\xe0")
# A terminal's colour, such as `ESC[31m`, or the mark with which DOS ends a file.
_CONTROL_CODE = re.compile(rb"\x1b\[[0-9;]{0,40}m|(?<=\n)\x1a\Z")
_LINE_END = re.compile(r"\r\r?\n|[\r\f\v\x85\u2028\u2029]")
# The line that opens or closes a chat message's block of code.
_CODE_FENCE = re.compile(r"(?m)^[ \t]*```\w*[ \t]*$")


def decode(data: bytes, way_out: str = "Save the table as .xlsx, CSV or plain text.") -> str:
    """Return the text with plain line ends, and without a chat message's code fence.

    `way_out` tells the user what to do if the file is not text.
    """
    import chardet  # It is slow to import, and only the process that reads files needs it.

    data = _CONTROL_CODE.sub(b"", data)
    guess = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)
    if guess["encoding"] is None or data.startswith(_DOCUMENT_SIGNATURES):
        raise Refusal(f"That is not a text file. {way_out}")
    try:
        text = data.decode(guess["encoding"])
    except UnicodeDecodeError as error:
        line = data[: error.start].count(b"\n") + 1
        raise Refusal(f"line {line} has broken characters. Save the file as UTF-8.") from None
    return _CODE_FENCE.sub("", with_plain_line_ends(text))


def with_plain_line_ends(text: str) -> str:
    """Return the text with line feeds alone, and without byte order marks."""
    return _LINE_END.sub("\n", text.replace("\ufeff", ""))
