"""A search of the library's creatures, as each letter is typed, with 5,000 of them against 500."""

import random
import tempfile
from functools import partial
from itertools import product
from pathlib import Path

from measure import report, seconds

from tussle.files.importing.results import Imported
from tussle.library.creatures import Creatures
from tussle.library.database import Database

AGES = ["young", "adult", "old", "ancient", "dire", "giant", "lesser", "greater", "elder", "spectral"]
LANDS = ["fen", "ash", "ice", "sea", "sky", "elm", "oak", "tor", "fir", "bog"]
HOMES = [land + ending for land in LANDS for ending in ("dale", "moor", "wick", "fell", "holt")]
KINDS = ["dragon", "wolf", "spider", "goblin", "troll", "serpent", "beetle", "knight", "drake", "werebear"]
TYPED = ["dragon", "dire fenmoor wolf", "bear", "nobody"]
LISTED = 31  # as the page asks for


def library(folder: Path, size: int) -> Creatures:
    folder.mkdir()
    names = random.Random(1).sample([" ".join(words) for words in product(AGES, HOMES, KINDS)], size)
    creatures = Creatures(Database(folder))
    creatures.keep(
        "pf1", (Imported({"id": "one", "name": name, "hp": 9, "notes": "lore " * 600}, []) for name in names)
    )
    return creatures


def type_everything(creatures: Creatures) -> None:
    for text in TYPED:
        for letters in range(len(text) + 1):
            creatures.search("pf1", text[:letters], LISTED)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        libraries = [library(Path(home, str(size)), size) for size in (500, 5_000)]
        small, large = seconds(*(partial(type_everything, one) for one in libraries))
    searches = sum(len(text) + 1 for text in TYPED)
    figure = f"{large / small:.2f}× ({large / searches * 1000:.2f} ms against {small / searches * 1000:.2f} ms)"
    report("a search of 5,000 creatures against 500", figure, "3×", large <= 3 * small)
