"""How faithfully the stat blocks in a folder are imported: python benchmarks/measure_import.py FOLDER [-v] [--no-odds]

The printed numbers are found by simple patterns that share nothing with the importer.
"""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import tussle
from tussle.catalog import find_ruleset
from tussle.core.profiles import Profile
from tussle.files.importing import import_all

LABELS = {"hp": "(?:hp|HP)", "bab": "(?:Base Atk|BAB)", "cmb": "CMB", "cmd": "CMD"}
XML_TAGS = {"hp": "HP", "bab": "BaseAtk", "cmb": "CMB", "cmd": "CMD"}


def numbers(text: str, patterns: dict[str, str]) -> dict[str, int]:
    return {key: int(found[1]) for key, pattern in patterns.items() if (found := re.search(pattern, text))}


def printed_in(text: str) -> tuple[str, list[dict[str, int]]]:
    """The format of a file, and the printed numbers of each creature in it."""
    text = re.sub("[–−]", "-", text)
    labelled = {key: rf"\b{label}:?\s?\"?([+-]?\d+)" for key, label in LABELS.items()}
    if "```statblock" in text:
        keyed = {key: f"(?m)^{pattern}" for key, pattern in labelled.items()}
        return "obsidian", [numbers(part, keyed) for part in text.split("```statblock")[1:]]
    if "<Monster>" in text:
        tagged = {key: rf"<{tag}>([+-]?\d+)" for key, tag in XML_TAGS.items()}
        return "xml", [numbers(part, tagged) for part in text.split("<Monster>")[1:]]
    if "<table" in text:
        return "3.5", list(in_tables(text))
    return "pasted", [numbers(part, labelled) for part in re.split(r"\bInit [+-]?\d", text)[1:]]


def in_tables(text: str) -> Iterator[dict[str, int]]:
    patterns = {"hp": r"(\d+) hp", "bab": r"\|([+-]?\d+)", "grapple": r"\|[+-]?\d+/([+-]?\d+)"}
    for table in text.split("<table")[1:]:
        rows = [
            re.search(rf"{label} ?:?</t[hd]>(.*?)</tr>", table, re.DOTALL) for label in ("Hit Dice", "Attack/Grapple")
        ]
        if rows[0] and rows[1]:
            for cells in zip(*(re.findall("<td>(.*?)</td>", row[1], re.DOTALL) for row in rows), strict=False):
                yield numbers("|".join(cells), patterns)


def entries_in(path: Path, ruleset: str) -> list[dict]:
    """A creature that is skipped puts those after it out of step, so that they count as misread too."""
    try:
        imported = import_all([path], ruleset)
    except tussle.BadInput as error:
        print(error)
        return []
    for name, reason in imported.skipped:
        print(f"{path.name}: skipped {name}: {reason}")
    return imported.entries


def plays(entry: dict, ruleset: str) -> bool:
    """Whether it loads, and gives or refuses the odds of a grapple and a trip."""
    pair = [entry | {"id": "it", "at": [1, 0]}, {"id": "foe", "hp": 20, "at": [0, 0]}]
    encounter = {"ruleset": ruleset, "map": {"width": 9, "height": 9}, "combatants": pair}
    try:
        tussle.load(encounter, seed=1)
        for maneuver in ("grapple", "trip"):
            try:
                tussle.odds(encounter, f"it {maneuver} foe")
            except tussle.Refused:
                continue
    except tussle.TussleError as error:
        print(f"{entry.get('name')}: {error}")
        return False
    return True


def checks(entry: dict, printed: dict[str, int], ruleset: str) -> Iterator[tuple[str, object, object]]:
    for key, number in printed.items():
        yield f"{key} as printed", entry.get(key), number
    if not entry:
        return
    if "--no-odds" not in sys.argv:
        yield "loads and gives odds", plays(entry, ruleset), True
    game = find_ruleset(ruleset)
    profile = Profile(game, game.options(), game.sheet.model_validate(entry))
    for key, (_, formula) in game.importing.formulas.items():
        if key in printed:
            yield f"{key} by formula", formula(profile), printed[key]


def main(folder: Path) -> None:
    tallies: dict[tuple[str, str], Counter[bool]] = defaultdict(Counter)
    for path in sorted(path for path in folder.rglob("*") if path.suffix in (".txt", ".md", ".html", ".xml")):
        text = path.read_text(encoding="utf-8-sig", errors="replace")
        kind, printed = printed_in(text)
        if not printed:
            continue
        ruleset = "d35" if kind == "3.5" else "pf1"
        entries = entries_in(path, ruleset)
        if len(entries) != len(printed):
            print(f"{path.name}: {len(printed)} printed, {len(entries)} found")
        entries += [{}] * (len(printed) - len(entries))
        for entry, expected in zip(entries, printed, strict=False):
            for what, ours, theirs in checks(entry, expected, ruleset):
                tallies[kind, what][ours == theirs] += 1
                if ours != theirs and "-v" in sys.argv:
                    print(f"{path.name}: {entry.get('name')}: {what}: {ours}, not {theirs}")
    for (kind, what), tally in sorted(tallies.items()):
        print(f"{kind:10}{what:24}{tally[True] / tally.total():7.1%} of {tally.total()}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
