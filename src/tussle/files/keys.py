"""The keys of an encounter's tables, however the file spells them."""

from typing import Any

from tussle.spelling import slug


def look_up(table: object, key: str) -> Any:
    pairs = table.items() if isinstance(table, dict) else ()
    return next((value for name, value in pairs if slug(str(name)) == slug(key)), None)


def overlaid(table: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """A table of an encounter with some keys replaced, however either spells them."""
    replaced = set(map(slug, changes))
    return {key: value for key, value in table.items() if slug(key) not in replaced} | changes
