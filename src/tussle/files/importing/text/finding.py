"""Finding the stat blocks in a text: plain, Markdown, HTML, wikitext or an Obsidian note."""

import re
from dataclasses import replace
from itertools import groupby

from tussle import limits
from tussle.files.importing.stat_blocks.block import Block
from tussle.files.importing.stat_blocks.punctuation import tidy
from tussle.files.importing.stat_blocks.special_attacks import NAMES
from tussle.files.importing.text.columns import blocks_in_table
from tussle.files.importing.text.inline_blocks import with_heads_on_lines
from tussle.files.importing.text.joined_labels import with_labels_apart
from tussle.files.importing.text.markup import HEADING, plain_lines
from tussle.files.importing.text.obsidian import block_in_fence
from tussle.files.importing.text.old_hero_lab import from_old_hero_lab
from tussle.files.importing.text.older_attacks import with_usual_attacks
from tussle.files.importing.text.prose import blocks_in_prose
from tussle.files.importing.text.wikitext import from_wikitext

_MODELLED_ABILITY = re.compile(
    rf"^(?i:improved grab|regeneration|{NAMES}) \((?:Ex|Su)\).*(?:\n+(?!{HEADING}|[^\n.]{{1,40}}:)[^\n]+){{0,3}}",
    re.MULTILINE,
)
_SUBHEADINGS = ("combat", "description", "statistics")


def blocks_in_text(text: str) -> list[Block]:
    limits.STAT_BLOCK_TEXT.check(len(text))
    blocks = _fenced(text) or _printed(with_labels_apart(plain_lines(from_wikitext(text))))
    return [replace(block, lines=with_usual_attacks(from_old_hero_lab(block.lines))) for block in blocks]


def _fenced(text: str) -> list[Block]:
    blocks = []
    fence: list[str] | None = None
    margin = 0
    for line in [*tidy(text).splitlines(), "```"]:
        bare = line.lstrip("> \t")
        if not bare.startswith(("```", "~~~")):
            if fence is not None:
                fence.append(line[margin:])
        elif fence is not None:
            blocks.append(block_in_fence(fence))
            fence = None
        elif bare.strip("`~ ").lower() == "statblock":
            fence, margin = [], len(line) - len(bare)
    return blocks


def _printed(lines: list[str]) -> list[Block]:
    blocks: list[Block] = []
    tabled: list[Block] = []
    prose: list[str] = []
    heading = previous = ""
    for tabular, group in groupby(lines, lambda line: "\t" in line):
        run = list(group)
        found = blocks_in_table(run, heading or previous) if tabular else []
        # One column with no size in it reads better as prose, with the lines above it.
        if len(found) > 1 or any("size/type" in block.lines for block in found):
            blocks += [*_explained(tabled, prose), *_in_prose(prose)]
            tabled, prose = found, []
            continue
        for line in run:
            prose.append(line.replace("\t", " ").strip())
            if line.startswith(HEADING) and line[1:].lower() not in _SUBHEADINGS:
                heading = line[1:]
            previous = prose[-1] or previous
    return [*blocks, *_explained(tabled, prose), *_in_prose(prose)]


def _in_prose(lines: list[str]) -> list[Block]:
    return blocks_in_prose(with_heads_on_lines("\n".join(lines)))


def _explained(tabled: list[Block], prose: list[str]) -> list[Block]:
    """3.5 gives the numbers of a grab or a rake in paragraphs below the table."""
    paragraphs = _MODELLED_ABILITY.findall("\n".join(prose))
    below = {"special abilities": " ".join(paragraphs)} if paragraphs else {}
    return [replace(block, lines=below | block.lines) for block in tabled]
