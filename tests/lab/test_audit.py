"""The audit: its findings on a rigged game, its data, and its command."""

import json
import re
from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from tests.generated import ROOT
from tests.lab import rigged_game
from tests.lab.rigged_game import NASTY, RULESET
from tussle.authoring import Addon
from tussle.catalog import ruleset_names
from tussle.errors import BadInput
from tussle.lab import audit as auditing
from tussle.lab.audit import audit_of
from tussle.lab.audit.candidates import candidates
from tussle.lab.audit.duels import Match, study_of
from tussle.lab.audit.estimates import change, drifts
from tussle.lab.audit.figures import percent
from tussle.lab.audit.findings import findings
from tussle.lab.audit.maneuvers import second_runs
from tussle.lab.audit.report import page
from tussle.lab.audit.results import Use, Verdict
from tussle.lab.audit.subject import subject_of
from tussle.tactics.automatic import usable


def encounter(hero, **opponents):
    """One blow fells anybody, and nobody can walk away."""
    sheets = [{"id": name, "hp": 1, "speed": 0, **sheet} for name, sheet in {"ann": hero, **opponents}.items()]
    return {"ruleset": "rigged", "title": NASTY, "combatants": sheets}


def rigged(duels, hero, **opponents):
    return audit_of(encounter(hero, **opponents), duels, seed=1, addons=[RULESET])


def wins(own, theirs):
    """The chance to land the first blow, for somebody who goes first half of the time."""
    return (own + (1 - theirs) * own) / 2 / (1 - (1 - own) * (1 - theirs))


def covers(figure, value):
    return figure.low < value < figure.high


def named(audit):
    return {one.maneuver: one for one in audit.maneuvers}


def summary(audit):
    return {one.heading: one.entries for one in findings(audit)}


@pytest.fixture(scope="module")
def holy():
    return rigged(400, {"holy": True, "notes": NASTY}, **{"<b>ob": {}})


def test_a_maneuver_is_worth_what_its_side_loses_without_it(holy):
    smiting = named(holy)["smite"]
    assert covers(holy.baseline["<b>ob"], wins(1, 0.5))
    assert covers(smiting.average, wins(1, 0.5) - wins(0.5, 0.5))
    assert (smiting.verdict, smiting.chosen["<b>ob"].side) == (Verdict.PAYS, "hero")
    assert not holy.locks


def test_the_dice_are_paired(holy):
    """Smiting never loses a duel that attacking wins, so a quarter of the pairs differ. Unpaired, half would."""
    assert named(holy)["smite"].average.margin < 1.96 * (0.25 / 400) ** 0.5


def test_what_was_never_chosen_has_no_figure_and_chores_have_no_line(holy):
    dawdling = named(holy)["dawdle"]
    assert (dawdling.verdict, dawdling.average, dawdling.against) == (Verdict.UNUSED, None, {})
    assert set(named(holy)) == {"smite", "dawdle", "duck"}
    assert list(holy.assumed.tactics.values()) == [["auto"], ["auto without=smite"]]
    assert summary(holy)["Never chosen"] == ["dawdle, duck"]


def test_a_reaction_counts_even_if_only_the_opponent_has_it():
    ducking = named(rigged(400, {}, bob={"agile": True}))["duck"]
    assert (ducking.kind, ducking.verdict, ducking.chosen["bob"].side) == ("reaction", Verdict.PAYS, "opponent")
    assert covers(ducking.average, wins(0.5, 0.25) - wins(0.5, 0.5))


def test_flags_and_numbers_are_varied_and_the_player_adapts(holy):
    rulings = {(one.option, one.to): one for one in holy.rulings}
    assert covers(rulings["smite_works", False].change, wins(0.5, 0.5) - wins(1, 0.5))
    assert covers(rulings["weak_spot", 5].change, wins(1, 0.25) - wins(1, 0.5))
    assert covers(rulings["weak_spot", 15].change, wins(1, 0.75) - wins(1, 0.5))
    assert (rulings["decoration", True].change, rulings["decoration", True].came_up) == (None, 0)


def test_an_option_that_is_read_but_changes_no_duel_has_no_figure(holy):
    idle = [one for one in holy.rulings if one.option == "least_armour"]
    assert [(one.to, one.change, one.opponent) for one in idle] == [(1, None, "<b>ob"), (3, None, "<b>ob")]
    assert "Played, and changed no duel: 2" in page(holy)


def test_with_few_rulings_each_option_gets_one_value_first():
    audit = audit_of(encounter({"holy": True}, bob={}), 10, seed=1, addons=[RULESET], most_rulings=3)
    assert sorted(one.option for one in audit.rulings if one.opponent) == ["least_armour", "smite_works", "weak_spot"]
    assert "Came up, but not measured: 2" in page(audit)


def test_the_page_stands_alone_and_escapes_everything(holy):
    html = page(holy)
    assert "&lt;script&gt;" in html
    assert not re.search(r"<script|<link|<b>ob|src=|url\(|https?:", html)
    assert all(f'id="{anchor}"' in html for anchor in re.findall(r'href="#(\w+)"', html))


def test_the_summary_has_every_stuck_chance_and_lock():
    audit = rigged(4, {"armour": 30}, wall={"armour": 30}, door={"armour": 2}, barn={"armour": 1}, bob={})
    [line] = audit.odds
    assert line.against == {"wall": 0, "door": Fraction(19, 20), "barn": 1, "bob": Fraction(1, 2)}
    assert summary(audit)["Stuck at 5% or 95%"] == ["attack against wall, door, barn"]
    assert page(audit).count('class="stuck"') == 3
    assert [(one.opponent, one.unfinished.value) for one in audit.locks] == [("wall", 1)]
    assert "ann wins 100% against barn" in summary(audit)["Too uneven to show much"]


@pytest.mark.parametrize(
    ("chance", "shown"),
    [(0, "0%"), (0.0001, "0.1%"), (0.05, "5%"), (0.0501, "5.1%"), (0.9499, "94.9%"), (0.9999, "99.9%")],
)
def test_rounding_never_makes_a_chance_look_stuck(chance, shown):
    assert percent(chance, 1) == shown


def test_noise_is_rarely_a_finding():
    rng = Random(0)

    def tosses():
        return [rng.random() < 0.5 for _ in range(100)]

    assert sum(any(change(tosses(), tosses(), 20).clear for _ in range(20)) for _ in range(100)) <= 5


def test_a_change_no_larger_than_replanning_makes_is_no_finding():
    """Of 400 duels, another plan wins 80 more: 20 points, of which the dice account for 2."""
    before, after = [False] * 400, [True] * 80 + [False] * 320
    drift = drifts({"shaky": (before, after), "steady": (before, before)})
    assert drift == pytest.approx({"shaky": 0.2**2 - 0.02**2, "steady": (0.2**2 - 0.02**2) / 2}, rel=1e-3)
    widened = change(before, after, 1, drift["shaky"])
    assert (change(before, after, 1).clear, widened.clear) == (True, False)
    assert widened.margin == pytest.approx(1.96 * 0.2, abs=0.005)


def test_second_runs_go_to_every_maneuver_and_level_first():
    subject = subject_of("sagas")
    often = {name: Use("hero", 0.5) for name in subject.pairings}
    matches = second_runs(
        subject, {f"m{number}": often for number in range(12)} | {"rare": {"equal": Use("hero", 0.01)}}
    )
    assert len({(one.barred, subject.pairings[one.pairing].level) for one in matches}) == len(matches) == 12 * 3


def maneuvers_of(subject):
    ruleset = study_of(subject, Match(next(iter(subject.pairings)))).scene.ruleset
    return ruleset, {one.name: one for one in candidates(ruleset, subject.data)}


@pytest.mark.parametrize(
    ("name", "addons"), [*((name, []) for name in ruleset_names()), ("capture", []), ("pf1", ["capture"])], ids=str
)
def test_the_shipped_data_fits_its_game(name, addons):
    subject = subject_of(name, addons)
    (ruleset, found), data = maneuvers_of(subject), subject.data
    heroes = {one.level: one.hero.sheet["hp"] for one in subject.pairings.values()}
    assert list(heroes) == ["low", "middle", "high"] == sorted(heroes, key=heroes.get)
    assert {*data.needs, *data.keys, *data.special} <= set(found) <= set(usable(ruleset))
    assert set(data.skip) <= {*usable(ruleset), *ruleset.options.model_fields}
    assert not {"delay", "ready", "trigger", "wait", "declare", "interrupt", "stand", "draw", "aid"} & set(found)


@pytest.mark.parametrize(
    ("game", "kind", "names"),
    [("still-human", "reaction", ["riposte", "parry"]), ("elemental-d6", "purchase", ["trip", "impact", "pin"])],
)
def test_reactions_and_purchases_are_maneuvers(game, kind, names):
    _, found = maneuvers_of(subject_of(game))
    assert {(found[name].kind, found[name].obstacle) for name in names} == {(kind, "")}


def test_the_manuals_addon_needs_no_data(tmp_path):
    code = re.search(r"```python\n(.*?)```", (ROOT / "docs/addons.md").read_text("utf-8"), re.DOTALL)[1]
    (file := tmp_path / "headbutt.py").write_text(code, encoding="utf-8")
    assert "headbutt" in maneuvers_of(subject_of("sagas", [str(file)]))[1]


def test_data_with_written_tactics_still_loads_and_reaches_every_level(tmp_path):
    (file := tmp_path / "audit.toml").write_text(
        'first = ["stand"]\nlast = ["attack"]\nskip = ["trip"]\nmaneuvers.rush = ["shove"]\ncommon.dr = 1\n'
        "search = 500\nlevels.high.hero.dr = 2"
    )
    subject = subject_of("sagas", [Addon(name="old", fits=["sagas"], audit=[file])])
    assert {one.level: one.hero.sheet["dr"] for one in subject.pairings.values()} == {"low": 1, "middle": 1, "high": 2}
    assert subject.pairings["equal (high)"].hero.sheet["level"] == 12
    assert subject.data.search == 500
    assert "trip" not in maneuvers_of(subject)[1]


@pytest.mark.parametrize(("text", "message"), [("levles = 1", "levles"), ("skip = [", "cannot be read")])
def test_bad_data_names_its_file(tmp_path, text, message):
    (file := tmp_path / "audit.toml").write_text(text)
    with pytest.raises(BadInput, match=rf"audit\.toml: .*{message}"):
        subject_of("rigged", [replace(RULESET, audit=[file])])


@pytest.mark.parametrize(
    ("source", "rows", "fights"),
    [
        ("sagas", "orc,5\nelf,4\nimp,3", [("orc", "elf"), ("orc", "imp")]),
        ("sagas", "orc,5", [("orc", "orc-2")]),
        ("duel", "orc,5\nwrestler,4", [("wrestler", "orc"), ("wrestler", "wrestler-2")]),
    ],
)
def test_a_designers_own_creatures(tmp_path, source, rows, fights):
    (file := tmp_path / "mine.csv").write_text(f"id,hp\n{rows}\n")
    pairings = subject_of(source, creatures=[file]).pairings.values()
    assert [(one.hero.id, one.opponent.id) for one in pairings] == fights


@pytest.fixture
def command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pair.json").write_text(json.dumps(encounter({"holy": True, "size": "huge"}, bob={"hidden": True})))
    return "audit", "pair.json", "--addon", rigged_game.__file__, "-n", 8, "--seed", 3


def test_the_command_gives_one_result_for_any_workers(cli, command, tmp_path):
    one, two = (cli(*command, "--workers", n, "--json") for n in (1, 2))
    assert one == two
    assert json.loads(one.out)["maneuvers"][0]["maneuver"] == "smite"
    assert [file.name for file in tmp_path.iterdir()] == ["pair.json"]


def test_and_the_same_on_dask(cli, command, scheduler):
    remote = cli(*command, "--json", "--scheduler", scheduler)
    assert json.loads(remote.out) == json.loads(cli(*command, "--json", "--workers", 1).out)


def test_the_command_writes_a_page(cli, command, tmp_path):
    assert "Wrote audit-pair.html" in cli(*command, "--workers", 1).prose
    assert (tmp_path / "audit-pair.html").read_text("utf-8").endswith("</html>\n")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("sagas --level hihg", "did you mean 'high'"),
        ("duel --level low", "have none"),
        ("sagas --rulings -1", "at least 0"),
        ("sagas --search 0", "at least 100"),
        ("beasts.csv", "--creatures"),
        ("sagas --creatures missing.csv", "missing.csv"),
    ],
)
def test_bad_input(cli, arguments, message):
    result = cli("audit", *arguments.split(), "--json")
    assert result.status == 2
    assert message in result.err


@pytest.mark.parametrize(("output", "status"), [("missing/a.html", 2), ("a.toml", 2), ("a.html", 130)])
def test_a_bad_path_stops_it_first_and_an_interruption_writes_nothing(cli, tmp_path, monkeypatch, output, status):
    def interrupted(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(auditing, "subject_of", interrupted)
    assert cli("audit", "sagas", "-o", tmp_path / output).status == status
    assert not list(tmp_path.iterdir())


def test_a_report_replaces_the_last_one(cli, tmp_path, monkeypatch, holy):
    (path := tmp_path / "report.html").write_text("the last one")
    monkeypatch.setattr("tussle.cli.audit.audit_of", lambda *_, **__: holy)
    assert cli("audit", "sagas", "-o", path).status == 0
    assert path.read_text("utf-8") == page(holy)
