"""Just enough to write HTML in which text is escaped unless it is already markup."""

from collections.abc import Iterable, Sequence
from html import escape


class Html(str):
    """Text that is safe to put in a page as it is."""


Content = str | Iterable["Content"]


def _written(content: Content) -> str:
    if isinstance(content, str):
        return content if isinstance(content, Html) else escape(content)
    return "".join(map(_written, content))


def tag(name: str, /, *content: Content, **attributes: object) -> Html:
    """`name` may carry classes, as in `td.gain`. An underscore in an attribute's name stands for a hyphen."""
    name, _, classes = name.partition(".")
    pairs = {"class": classes.replace(".", " "), **attributes}
    written = "".join(f' {key.replace("_", "-")}="{escape(str(value))}"' for key, value in pairs.items() if value != "")
    return Html(f"<{name}{written}>{_written(content)}</{name}>")


def table(label: str, heads: Sequence[Content], rows: Iterable[Sequence[Content]]) -> Html:
    """Each row is its heading and then its cells. On a narrow screen it scrolls by itself, under its headings."""
    head = tag("thead", tag("tr", (tag("th", one, scope="col") for one in heads)))
    body = tag("tbody", (tag("tr", tag("th", first, scope="row"), cells) for first, *cells in rows))
    return tag("div.scroll", tag("table", head, body), role="region", aria_label=label, tabindex=0)
