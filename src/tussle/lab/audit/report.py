"""The audit as one page that needs no other file."""

from collections.abc import Mapping
from pathlib import Path

from tussle.lab.audit.estimates import Figure
from tussle.lab.audit.figures import NOTHING, chance, exactly, reach_of, scale, shift, whisker
from tussle.lab.audit.findings import Finding, faults, findings
from tussle.lab.audit.markup import Content, Html, table, tag
from tussle.lab.audit.results import FLOOR, NEGLIGIBLE, Audit, Odds, Ruling
from tussle.spelling import listing

_ON_A_CARD = 5
_META = Html('<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">')


def page(audit: Audit) -> str:
    style = Html(Path(__file__).with_name("report.css").read_text("utf-8"))
    sections = [part(audit) for part in (_worth, _opponents, _odds, _locks, _rulings, _assumed)]
    head = tag("head", _META, tag("title", f"Audit: {audit.title}"), tag("style", style))
    return f"<!DOCTYPE html>\n{tag('html', head, tag('body', _header(audit), tag('main', sections)), lang='en')}\n"


def _header(audit: Audit) -> Html:
    return tag(
        "header",
        tag("p.kicker", "Tussle balance audit"),
        tag("h1", audit.title),
        tag(
            "p.lead",
            tag("b", audit.hero),
            f" fought {listing(audit.baseline)}, one at a time: {audit.duels:,} duels against each, with each tactic. ",
            "A figure such as +12\xa0±4 is a change in its chance to win, in percentage points, ",
            "with the margin of error at 95% confidence.",
        ),
        tag("div.cards", map(_card, findings(audit))),
        (tag("p.fault", fault) for fault in faults(audit)),
    )


def _card(finding: Finding) -> Html:
    entries = [tag("li", one) for one in finding.entries[:_ON_A_CARD]]
    if (more := len(finding.entries) - _ON_A_CARD) > 0:
        entries.append(tag("li.none", f"and {more} more"))
    title = tag("h2", tag("a", finding.heading, href=f"#{finding.section}"), " ", tag("span.basis", finding.basis))
    return tag("div.card", title, tag("ul", entries or tag("li.none", "None found")))


def _section(anchor: str, title: str, basis: str, about: str, *content: Content) -> Html:
    return tag("section", tag("h2", title, " ", tag("span.basis", basis)), tag("p", about), content, id=anchor)


def _plotted(name: Content, change: Figure | None, reach: float, note: Content) -> Html:
    figure = [tag("div.plot", whisker(change, reach)), shift(change, "div.figure")] if change else []
    return tag("li", tag("div.name", name), figure, tag("div.note", note))


def _chart(reach: float, rows: Content) -> Html:
    return tag("ul.chart", tag("li.axis", tag("div.plot", scale(reach)), aria_hidden="true"), rows)


def _worth(audit: Audit) -> Html:
    reach, everyone = reach_of(one.average for one in audit.maneuvers), len(audit.baseline)
    rows = []
    for one in audit.maneuvers:
        some = tag("small", f"({len(one.against)} of {everyone})") if 0 < len(one.against) < everyone else ""
        rows.append(_plotted(one.maneuver, one.average, reach, [one.verdict, " ", some]))
    return _section(
        "worth",
        "What each maneuver is worth",
        "sampled",
        "A tactic built on the maneuver, against simply attacking, averaged over the opponents that it was used on. "
        "Only ▲ and ▼ are findings: a hollow dot may be noise, given how many figures are compared.",
        _chart(reach, rows),
        tag(
            "p.fine",
            "Always: a gain against every opponent that it was used on. Never: a clear loss on average, and surely ",
            f"no gain of {NEGLIGIBLE * 100:.0f} points against any. These judge one fixed tactic in a duel on open ",
            "ground. A maneuver that needs a cliff, a wall or an ally is undersold here.",
        ),
    )


def _opponents(audit: Audit) -> Html:
    names = list(audit.baseline)
    rows: list[list[Content]] = [
        ["wins by attacking", [tag("td.base", chance(one)) for one in audit.baseline.values()]]
    ]
    rows += [
        [one.maneuver, [shift(one.against[name]) if name in one.against else NOTHING for name in names]]
        for one in audit.maneuvers
        if one.against
    ]
    about = "The chance to win by simply attacking, and what each tactic adds. A dash means that it was never used."
    return _section("opponents", "Against whom", "sampled", about, table("Worth by opponent", ["Tactic", *names], rows))


def _odds(audit: Audit) -> Html:
    def cell(line: Odds, name: str) -> Html:
        if (odds := line.against.get(name)) is None:
            return NOTHING
        if name in line.stuck:
            return tag("td.stuck", exactly(odds), " ", tag("small", "floor" if odds <= FLOOR else "ceiling"))
        return tag("td.meter", exactly(odds), style=f"--share:{float(odds):.0%}")

    rows = ([line.command, [cell(line, name) for name in audit.baseline]] for line in audit.odds)
    return _section(
        "odds",
        "The chance that it works",
        "exact",
        "From the menu on the first turn, with the opponent ready, so follow-ups are not here. At 5% or less (floor) "
        "and 95% or more (ceiling), the roll hardly matters. A dash means that it is not legal.",
        table("Exact chances", ["Action", *audit.baseline], rows),
    )


def _locks(audit: Audit) -> Html:
    shares: dict[str, dict[str, Html]] = {}
    for lock in audit.locks:
        shares.setdefault(lock.maneuver, {})[lock.opponent] = tag("td.stuck", chance(lock.unfinished))
    rows = ([name, [cells.get(one, NOTHING) for one in audit.baseline]] for name, cells in shares.items())
    return _section(
        "locks",
        "Duels that do not end",
        "sampled",
        f"The share of duels still going after {audit.assumed.max_rounds} rounds, where it is more than a stray few: "
        "a lock, or a very slow grind. They count as not won.",
        table("Unfinished duels", ["Tactic", *audit.baseline], rows) if shares else tag("p.none", "None found."),
    )


def _rulings(audit: Audit) -> Html:
    reach = reach_of(one.change for one in audit.rulings)

    def name(one: Ruling) -> Content:
        return [
            tag("code", one.option),
            f" {_value(one.was)}\xa0→\xa0{_value(one.to)}",
            tag("small.meaning", one.meaning),
        ]

    felt = [
        _plotted(
            name(one), one.change, reach, [f"under {one.maneuver} ", tag("small", f"({one.change.duels:,} pairs)")]
        )
        for one in audit.rulings
        if one.change
    ]
    idle = [
        tag("li", name(one), tag("small", f"{one.trials:,} trial duels")) for one in audit.rulings if not one.change
    ]
    unmeasured = tag(
        "details",
        tag("summary", f"Not measured, as they changed no trial duel: {len(idle)}"),
        tag("p", "They may still matter rarely, or with other creatures, allies or terrain."),
        tag("ul.idle", idle),
    )
    return _section(
        "rulings",
        "How much each ruling matters",
        "sampled",
        "Each option that is true or false, or one of a few words, changed by itself. The same dice are rolled both "
        "ways, against every opponent, under the tactic that felt it most in a trial.",
        _chart(reach, felt) if felt else "",
        unmeasured if idle else "",
    )


def _value(value: object) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{key} {_value(one)}" for key, one in value.items()) + "}"
    if isinstance(value, list | tuple):
        return ", ".join(map(_value, value)) or "none"
    return str(value).lower() if isinstance(value, bool) else str(value)


def _assumed(audit: Audit) -> Html:
    def fields(values: Mapping[str, object]) -> Html:
        return tag("dl", ([tag("dt", key), tag("dd", _value(value))] for key, value in values.items()))

    assumed = audit.assumed
    sheets = (tag("div.card", tag("h3", name), fields(sheet)) for name, sheet in assumed.sheets.items())
    tactics = {name: " › ".join(lines) for name, lines in assumed.tactics.items()}
    return _section(
        "assumed",
        "What it assumed",
        f"seed {audit.seed}",
        f"The rules are {' + '.join([assumed.ruleset, *assumed.addons])}. The two start side by side on open ground, "
        f"and each goes first in half of the duels. One loses when it is {listing(assumed.until, 'or')}. "
        "The opponent always just attacks, and every other choice takes its default.",
        tag("details", tag("summary", "Sheets"), tag("div.cards", sheets)),
        tag(
            "details",
            tag("summary", "Tactics"),
            tag("p", "A creature does the first thing in its list that is legal, again and again until none is."),
            fields(tactics),
            tag("p", f"Not audited: {_value(assumed.skipped)}."),
        ),
        tag("details", tag("summary", "Options"), fields(assumed.options)),
    )
