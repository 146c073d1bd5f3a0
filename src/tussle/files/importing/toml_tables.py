"""Writing an encounter's tables as people write them, and as the shipped examples are."""

from typing import Any

import tomlkit


def section(heading: str, table: dict[str, Any]) -> str:
    return f"\n{heading}\n" + "".join(_line(key, value) for key, value in table.items() if value is not None)


def _line(key: str, value: Any) -> str:
    item = inline(value)
    if isinstance(item, tomlkit.items.Array) and value and isinstance(value[0], dict | list):
        item.multiline(True)
    return f"{tomlkit.key(key).as_string()} = {item.as_string()}\n"


def inline(value: Any) -> Any:
    """A value with each of its tables on one line."""
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: inline(inner) for key, inner in value.items() if inner is not None})
        return table
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(map(inline, value))
        return array
    return tomlkit.item("" if value is None else value)
