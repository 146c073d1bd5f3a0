"""From a file as somebody saved it to plain tables and lists."""

import codecs
import json
import re
import tomllib
from pathlib import Path
from typing import Any

from tussle import limits
from tussle.errors import BadInput
from tussle.spelling import DASHES

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Strings and comments match first, so that the rest is found only outside them. A string that is never
# closed runs to the end of its line or of the file, which keeps the scan linear.
_TOKEN = re.compile(
    rf"""
      (?P<kept> \"\"\"(?:[^\\]|\\.)*?(?:\"{{3,5}}|\\?\Z) | '''.*?(?:'{{3,5}}|\Z)
              | "(?:[^"\\\n]|\\.)*+"? | '[^'\n]*+'? | \#[^\n]*+ )
    | [“„](?P<curly>[^“”"\n]*+)[”“]
    | (?P<dash>[{DASHES}]) | (?P<space>[\xa0\u2009\u202f]) | (?P<plus>(?<![eE])\+(?=[0-9]))
    | (?P<open>[\[{{]) | (?P<close>[\]}}]) | (?P<dot>\.) | (?P<end>[\n,=])
    """,
    re.VERBOSE | re.DOTALL,
)


def read_file(path: Path) -> str:
    """A file's text, whichever encoding and line ending it was saved with."""
    return text_of(read_bytes(path, limits.FILE_BYTES))


def read_bytes(path: Path, limit: limits.Limit) -> bytes:
    try:
        with path.open("rb") as file:
            raw = file.read(limit.most + 1)
    except OSError as error:
        raise BadInput(f"cannot read it: {(error.strerror or str(error)).lower()}") from None
    if len(raw) > limit.most:
        raise BadInput(f"it is past the limit of {limit.most:,} {limit.what}")
    return raw


def text_of(raw: bytes) -> str:
    text = _decode(raw)
    if "\0" in text:
        raise BadInput("it is not a text file")
    return re.sub(r"\r+\n?", "\n", text).lstrip("\ufeff").rstrip("\x1a")


def _decode(raw: bytes) -> str:
    encodings = [encoding for mark, encoding in _MARKS if raw.startswith(mark)][:1]
    if not encodings and b"\0" in raw[:2]:  # UTF-16 without a mark
        encodings = ["utf-16-be" if raw[0] == 0 else "utf-16-le"]
    for encoding in encodings or ["utf-8", "cp1252"]:
        try:
            return raw.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise BadInput("it is not text in UTF-8, UTF-16 or Windows-1252")


def parse_document(text: str) -> Any:
    """TOML or JSON, told apart by how it starts."""
    if not text.strip():
        raise BadInput("it is empty")
    text = _as_typed(text)
    is_json = re.match(r'\s*(\{|\[\s*[{"0-9])', text)
    try:
        return json.loads(text, object_pairs_hook=_without_repeats) if is_json else tomllib.loads(text)
    except json.JSONDecodeError as error:
        raise BadInput(f"not valid JSON: {error.msg} (at line {error.lineno}, column {error.colno})") from None
    except tomllib.TOMLDecodeError as error:
        raise BadInput(f"not valid TOML: {error}{_advice(text, str(error))}") from None
    except BadInput:
        raise
    except ValueError:  # Python refuses to convert thousands of digits
        raise BadInput(f"a number is past the limit of {limits.NUMBER.most:,}") from None


def _as_typed(text: str) -> str:
    """Undo what word processors do to quotes, dashes and spaces, and refuse deep nesting before a parser meets it."""
    depth = dots = 0

    def mend(token: re.Match[str]) -> str:
        nonlocal depth, dots
        kind = token.lastgroup or ""
        depth += (kind == "open") - (kind == "close")
        dots = 0 if kind == "end" else dots + (kind == "dot")
        limits.NESTING.check(max(depth, dots))
        if kind == "curly":
            return f'"{token["curly"]}"'
        return {"dash": "-", "space": " ", "plus": " "}.get(kind, token[0])

    return _TOKEN.sub(mend, text)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise BadInput(f"the key {key!r} is given twice in one object")
        table[key] = value
    return table


def _advice(text: str, problem: str) -> str:
    """The line at fault, and a word on the commonest mistake."""
    if not (place := re.search(r"at line (\d+)", problem)):
        return ""
    line = "".join(filter(str.isprintable, text.split("\n")[int(place[1]) - 1].strip()[:100]))
    bare_text = re.search(r"=\s*(?!true\b|false\b)[0-9]*[^\W\d]", re.sub(r'"[^"]*"', '""', line))
    return f": {line}" + (" (text and dice go in quotes)" if bare_text else "")
