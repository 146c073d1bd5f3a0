"""Whatever is typed or imported, the answer is a result or a clear error, and an error changes nothing."""

import csv
import io
import json
import re
import tomllib
from random import Random

import pytest

import tussle
from tests.importing import samples
from tussle import BadInput, TussleError
from tussle.dice import parse_dice
from tussle.files.encounters import examples, load_scene
from tussle.files.importing import import_bytes

WORDS = [
    *("0", "1", "2", "20", "-1", "1000000", "-1000001", "9" * 5000, "1.5", "1e9", "nan", "1,200", "²", "٣"),
    *("1d6", "0d0", "200d1000", "-1d4", "kh", "ro<", ">=", "3,2", "-1,-1", "1,2,3", "true", "none", "prone", "a:1"),
    *("[]", "{}", "[[1,2]]", '[{id="x"}]', "[" * 30, '""', "\0", "\x1b[31m", "\ud800", "\u200b", "é", "–", "a" * 5000),
    *"()[]{}<>\"'\\/|,;:=+-*#&\n\t ",
]
VALUES = [None, True, 0, -1, 10**30, 1.5, [], {}, [[]], [{}], [None], [1, 2], [[1, 2]], {"id": "x"}, *WORDS[:30]]
OVERRIDES = ("hp", "damage", "at", "gain", "lose", "holds", "modifier", "item", "rounds", "hidden", "turn", "count")


def mutated(text, random):
    for _ in range(random.randint(1, 3)):
        tokens = re.findall(r"\w+|\W", text)
        at, other = random.randint(0, len(tokens)), random.randint(0, len(tokens))
        new = random.choice([[], [random.choice(WORDS)], [random.choice(WORDS)], tokens[other : other + 5]])
        tokens[at : at + random.choice((0, 1, 1, 5))] = new
        text = "".join(tokens)
    return text


def tables_in(value):
    if isinstance(value, dict):
        yield value
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from tables_in(inner)


def spoiled(document, random):
    table = random.choice([table for table in tables_in(document) if table])
    table[random.choice(list(table))] = random.choice(VALUES)
    return document


def assert_clear(error):
    message = str(error)
    assert 0 < len(message) < 1000
    assert not re.search("[\0-\x08\x0b-\x1f\ud800-\udfff]|Input should|Tuple should", message)


def import_or_refuse(text, ruleset):
    try:
        imported = import_bytes(text.encode(errors="replace"), ruleset)
    except BadInput as error:
        assert_clear(error)
        return
    json.dumps(imported.view(), ensure_ascii=False).encode()
    for entry in imported.entries:
        alone = {key: value for key, value in entry.items() if key not in ("at", "holds", "hidden")}
        try:
            load_scene({"ruleset": ruleset, "combatants": [alone]})
        except BadInput as error:
            if "unknown item" not in str(error):  # it may be another combatant's, which a roster cannot know
                raise


def test_dice_notation_is_refused_or_can_be_written_and_read_again():
    random = Random(0)
    for _ in range(2000):
        text = mutated(random.choice(["9+2d6", "d%", "1000000 - 1", "3d6ro1dl2>3-1d4+7"]), random)
        try:
            dice = parse_dice(text)
        except BadInput as error:
            assert_clear(error)
        else:
            assert parse_dice(str(dice)) == dice


def random_command(scene, state, random):
    action, who = random.choice(list(scene.ruleset.actions)), random.choice(list(state["combatants"]))
    fields = [field.alias or name for name, field in scene.ruleset.sheet.model_fields.items()]
    effect = scene.ruleset.action["effect"]
    start, keys = random.choice(
        [
            (f"{state['turn']} {action.id} {who if action.aim else ''}", [*action.choices, "dice", "totals"]),
            (f"{state['turn']} effect {who}", list(effect.choices)),
            (f"set {who}", random.choice([OVERRIDES, fields])),
            ("set options", list(scene.ruleset.options.model_fields)),
            (f"add extra like={who}", [*OVERRIDES, *fields]),
            (random.choice(["next", "next", "undo", f"remove {who}"]), []),
        ]
    )
    pairs = (f"{key}={random.choice(WORDS)}" for key in random.sample(keys, min(len(keys), random.randint(0, 2))))
    command = " ".join([start, *pairs])
    return mutated(command, random) if random.random() < 0.2 else command


@pytest.mark.parametrize("example", examples())
def test_a_command_is_carried_out_or_changes_nothing(example):
    random, scene, fight = Random(example), load_scene(example), tussle.load(example, seed=1)
    for _ in range(200):
        before = fight.state, fight.revision, fight.prompt
        try:
            report = fight.answer() if fight.prompt else fight.submit(random_command(scene, fight.state, random))
        except TussleError as error:
            assert_clear(error)
            assert (fight.state, fight.revision, fight.prompt) == before
        else:
            assert fight.revision > before[1]
            assert "\x1b" not in str(report)


@pytest.mark.parametrize("example", examples())
def test_an_encounter_file_loads_or_is_refused(example, tmp_path):
    random, text, path = Random(example), examples()[example].read_text("utf-8"), tmp_path / "fight.toml"
    for _ in range(20):
        for written in (mutated(text, random), json.dumps(spoiled(tomllib.loads(text), random))):
            path.write_text(written, "utf-8", errors="replace")
            try:
                assert tussle.load(path, seed=1).state["combatants"]
            except BadInput as error:
                assert_clear(error)


@pytest.mark.parametrize("example", examples())
def test_a_roster_gives_creatures_that_load(example):
    random, text = Random(example), examples()[example].read_text("utf-8")
    for _ in range(15):
        document = tomllib.loads(text)
        entry = spoiled(document["combatants"][0], random)
        cells = (re.sub(r'("\w+"):', r"\1 =", json.dumps(value)).strip('"') for value in entry.values())
        csv.writer(roster := io.StringIO()).writerows([entry, cells])
        for written in (roster.getvalue(), mutated(roster.getvalue(), random)):
            import_or_refuse(written, document["ruleset"])


@pytest.mark.parametrize("sample", ["LURKER", "HTML", "MARKDOWN", "NOTE", "GUARD", "WIKI_PAGE", "MONSTER"])
def test_a_stat_block_gives_creatures_that_load(sample):
    random = Random(sample)
    for _ in range(40):
        import_or_refuse(mutated(getattr(samples, sample), random), random.choice(["pf1", "d35", "sagas"]))
