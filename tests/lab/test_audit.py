"""The audit, on games that are rigged so that its findings follow from arithmetic."""

import json
import re
from fractions import Fraction
from random import Random

import pytest

from tussle.authoring import STANDARD, Addon, Field, Options, action
from tussle.catalog import ruleset_names
from tussle.lab import audit as auditing
from tussle.lab.audit import audit_of
from tussle.lab.audit.duels import Match, study_of
from tussle.lab.audit.estimates import change
from tussle.lab.audit.report import page
from tussle.lab.audit.results import Verdict
from tussle.lab.audit.subject import subject_of

NASTY = "<script>alert(1)</script>"


class Rigging(Options):
    smite_works: bool = Field(True, description=NASTY)
    decoration: bool = Field(False, description="Nothing reads this.")


@action(cost=STANDARD)
def smite(attacker, target):
    """Win."""
    target.lose_hp(1000 * attacker.options.smite_works)


@action(cost=STANDARD)
def dawdle(attacker, target):
    """Waste the turn."""


def encounter(hero, **opponents):
    sheets = [{"id": name, **sheet} for name, sheet in {"ann": hero, **opponents}.items()]
    return {"ruleset": "sagas", "title": NASTY, "combatants": sheets}


def rigged(fight, duels, *actions):
    """An audit of only these actions, which the data does not mention."""
    real = auditing.subject_of

    def narrowed(*arguments):
        subject = real(*arguments)
        subject.playbook.maneuvers = {one.id: subject.playbook.maneuvers[one.id] for one in actions}
        return subject

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(auditing, "subject_of", narrowed)
        return audit_of(
            fight, duels, seed=1, addons=[Addon(name="rig", fits=["sagas"], actions=actions, options=Rigging)]
        )


@pytest.fixture(scope="module")
def even():
    """Twins, each felled by one hit: attacking wins half, smiting nearly all, and dawdling none."""
    twin = {"hp": 1, "defense": 16, "notes": NASTY}
    return rigged(encounter(twin, bob=twin), 200, smite, dawdle)


def test_a_sure_kill_is_always_worth_using_and_a_wasted_turn_never(even):
    best, worst = even.maneuvers
    assert even.baseline["bob"].low < 0.5 < even.baseline["bob"].high
    assert (best.maneuver, best.verdict) == ("smite", Verdict.ALWAYS)
    assert best.average.low < 0.875 - 0.5 < best.average.high  # bob goes first in half, and hits in a quarter
    assert (worst.verdict, worst.average.value) == (Verdict.NEVER, -even.baseline["bob"].value)
    assert not even.locks


def test_a_ruling_is_measured_under_the_tactic_that_feels_it(even):
    rulings = {one.option: one for one in even.rulings}
    smiting = rulings["smite_works"]
    assert (smiting.maneuver, smiting.to, smiting.change.clear) == ("smite", False, True)
    assert smiting.change.low < -0.875 < smiting.change.high
    assert rulings["decoration"].change is None


def test_the_page_stands_alone_and_escapes_everything(even):
    html = page(even)
    assert "&lt;script&gt;" in html
    assert not re.search(r"<script|<link|src=|url\(|https?:", html)
    assert all(f'id="{anchor}"' in html for anchor in re.findall(r'href="#(\w+)"', html))


def test_stuck_chances_and_locks():
    hero = {"hp": 5, "dr": 100}
    result = rigged(encounter(hero, wall={"hp": 5, "dr": 100, "defense": 40}, barn={"hp": 1, "defense": 1}), 4)
    attack = next(one for one in result.odds if one.command == "attack")
    assert attack.against == {"wall": Fraction(1, 20), "barn": Fraction(19, 20)}
    assert attack.stuck == ["wall", "barn"]
    assert [(one.opponent, one.unfinished.value) for one in result.locks] == [("wall", 1)]


def test_noise_is_rarely_a_finding():
    rng = Random(0)

    def tosses():
        return [rng.random() < 0.5 for _ in range(100)]

    assert sum(any(change(tosses(), tosses(), 20).clear for _ in range(20)) for _ in range(100)) <= 5


@pytest.mark.parametrize(
    ("name", "addons"), [*((name, []) for name in ruleset_names()), ("capture", []), ("pf1", ["capture"])], ids=str
)
def test_the_shipped_data_fits_its_game(name, addons):
    subject = subject_of(name, addons)
    assert len(subject.opponents) == 6
    for maneuver in subject.playbook.maneuvers:
        ruleset = study_of(subject, Match(maneuver, "bigger"), hero_first=True).scene.ruleset
        assert subject.playbook.key_action(maneuver, ruleset) in ruleset.action
    assert set(subject.playbook.skip) <= {*ruleset.action, *ruleset.options.model_fields}


def test_the_command_gives_one_result_for_any_workers(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    fighter = {"hp": 3, "defense": "4+1d6", "attacks": [{"id": "fist", "attack": "4+2d6", "damage": "1d6"}]}
    source = tmp_path / "pair.json"
    source.write_text(json.dumps(encounter(fighter, bob=fighter) | {"ruleset": "elemental-d6"}))
    one, two = (cli("audit", source, "-n", 8, "--seed", 3, "--workers", n, "--json") for n in (1, 2))
    assert one == two
    assert json.loads(one.out)["odds"][0]["method"] == "exact"
    assert list(tmp_path.iterdir()) == [source]


def test_the_command_writes_a_page_for_an_encounter(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pair.json").write_text(json.dumps(encounter({"hp": 1, "size": "huge"}, bob={"hp": 1})))
    assert "Wrote audit-pair.html" in cli("audit", "pair.json", "-n", 2, "--workers", 1).prose
    assert (tmp_path / "audit-pair.html").read_text("utf-8").endswith("</html>\n")


@pytest.mark.parametrize(("output", "status"), [("missing/a.html", 2), ("a.toml", 2), ("a.html", 130)])
def test_a_bad_path_stops_it_first_and_an_interruption_writes_nothing(cli, tmp_path, monkeypatch, output, status):
    def interrupted(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(auditing, "subject_of", interrupted)
    assert cli("audit", "sagas", "-o", tmp_path / output).status == status
    assert not list(tmp_path.iterdir())
