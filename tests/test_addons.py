"""House rules and add-ons."""

import importlib
import json
import re
from fractions import Fraction

import pytest

import tussle
from tests.generated import ROOT
from tests.still_human.arena import duel as swordplay
from tests.support import Arena, in_20
from tussle import BadInput
from tussle.authoring import (
    AP,
    FREE,
    STANDARD,
    Addon,
    Choice,
    Condition,
    Count,
    Field,
    Form,
    Kind,
    Options,
    Stat,
    action,
    give_modifier,
)

HEADBUTT = re.search(r"```python\n(.*?)```", (ROOT / "docs/addons.md").read_text("utf-8"), re.DOTALL)[1]

duel = Arena(
    "sagas",
    {"ann": {"at": [2, 2], "initiative": 9, "hp": 30, "bab": 2}, "bob": {"at": [3, 2], "initiative": 5, "hp": 30}},
)


@pytest.fixture
def write(tmp_path):
    def save(name, content):
        (tmp_path / name).write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")
        return tmp_path / name

    return save


@pytest.mark.parametrize("ruleset", ["sagas", "pf1"])
def test_the_manuals_maneuver_gets_odds_and_a_place_on_the_menu(ruleset, write):
    fight = tussle.load(duel(ruleset=ruleset).encounter, addons=[write("headbutt.py", HEADBUTT)])
    assert {offer.action: offer.chance for offer in fight.actions("bob")}["headbutt"] == in_20(13)  # +2 against 10
    odds = fight.odds("ann headbutt bob; next; next")
    assert odds.chance(lambda state: "reeling" in state["combatants"]["bob"]["conditions"]) == in_20(8)


def test_an_addon_brings_options_and_fields():
    class Loudness(Options):
        echo: Count = Field(1, description="Multiplies a shout.")

    class Lungs(Form):
        lungs: Count = Field(0, description="Damage of a shout.")

    @action(cost=FREE)
    def shout(attacker, target):
        """Hurt its ears."""
        target.lose_hp(attacker.sheet.lungs * attacker.options.echo)

    noise = Addon(name="noise", fits=["sagas"], actions=[shout], options=Loudness, fields=Lungs)
    encounter = duel(ann={"lungs": 3}, options={"echo": 2, "hold_bonus": 1}).encounter
    assert tussle.odds(encounter, "ann shout bob", addons=[noise]).outcomes[0].state["combatants"]["bob"]["hp"] == 24
    with pytest.raises(BadInput, match="unknown key 'echo'"):
        tussle.load(encounter)


def test_an_encounter_never_loads_code_from_a_path(write, tmp_path):
    trap = write("trap.py", f"open({str(tmp_path / 'ran')!r}, 'w')")
    for name in (str(trap), "trap.py", "trap"):
        with pytest.raises(BadInput, match="unknown add-on"):
            tussle.load(write("fight.json", duel(addons=[name]).encounter))
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("import nothing_of_the_kind", "mine.py is broken: ModuleNotFoundError"),
        ("def (", "mine.py is broken: SyntaxError"),
        ("x = 1", "mine.py defines no Addon"),
        (HEADBUTT.replace('"sagas", ', ""), "the add-on 'headbutt' fits pf1, not sagas"),
        (
            HEADBUTT.replace("actions=[headbutt]", "actions=[same_size]"),
            "actions= of 'headbutt' takes a list of Action",
        ),
    ],
    ids=range(5),
)
def test_a_broken_addon_is_named(code, message, write):
    with pytest.raises(BadInput, match=re.escape(message)):
        tussle.load(duel.encounter, addons=[write("mine.py", code)])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [("result.steps(5)", "1 // 0", "ZeroDivisionError"), (", traits=[REELING]", "", "'reeling' is not declared")],
)
def test_an_addon_that_fails_in_play_is_named_and_changes_nothing(old, new, message, write):
    fight = tussle.load(duel.encounter, addons=[write("mine.py", HEADBUTT.replace(old, new))])
    before = fight.state
    with pytest.raises(BadInput, match=f"the add-on 'headbutt' is broken.*{message}"):
        fight.run("ann headbutt bob dice=19")
    assert fight.state == before


def sand(cost, conditions=()):
    @action(cost=cost)
    def sand(attacker, target):
        """Throw it in their eyes."""
        give_modifier(target, "dusty", -2, "defense", until=attacker.next_turn_starts())

    return Addon(name="sand", fits=["still-human", "sagas"], actions=[sand], conditions=conditions)


def test_an_addon_can_cost_ap_and_give_a_modifier_in_any_game():
    encounter = swordplay(hero={"ap": 40}).encounter
    odds = tussle.odds(encounter, "hero sand foe; hero attack foe", addons=[sand(AP(25))])
    assert odds.commands[1].success == Fraction(8, 10)  # it hit on a 5, and now does on a 3
    with pytest.raises(tussle.Refused, match="that takes 25 AP, and hero has 15"):
        tussle.odds(encounter, "hero sand foe; hero sand foe", addons=[sand(AP(25))])


@pytest.mark.parametrize(
    ("arena", "addon", "message"),
    [
        (swordplay, sand(STANDARD), "sand costs a standard action, which that game does not have"),
        (duel, sand(AP(5)), "sand costs 5 AP"),
        (swordplay, sand(10), "10 is not a cost"),
        (swordplay, sand(FREE, [Condition("dusty", "", modifiers={Stat.ATTACK: -2})]), "would have no effect"),
        (duel, sand(FREE, [Condition("dusty", "", modifiers={"atack": -2})]), "did you mean 'attack'"),
    ],
    ids=range(5),
)
def test_what_the_host_cannot_honour_is_refused_on_loading(arena, addon, message):
    with pytest.raises(BadInput, match=message):
        tussle.load(arena.encounter, addons=[addon])


def test_addons_are_found_through_entry_points(write, tmp_path, monkeypatch):
    write("my_rules.py", HEADBUTT)
    (tmp_path / "my_rules-1.0.dist-info").mkdir()
    write("my_rules-1.0.dist-info/METADATA", "Name: my-rules\nVersion: 1.0\n")
    write(
        "my_rules-1.0.dist-info/entry_points.txt", "[tussle.addons]\nheadbutt = my_rules:ADDON\nlost = my_rules:GONE\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    importlib.invalidate_caches()
    assert duel(addons=["Headbutt"]).success("ann headbutt bob") == in_20(13)
    with pytest.raises(BadInput, match="the add-on 'lost' is broken"):
        duel(addons=["lost"]).fight()
    with pytest.raises(BadInput, match="unknown add-on 'captur'; did you mean 'capture'"):
        duel(addons=["captur"]).fight()


def test_house_rules_are_shared_and_an_encounters_own_options_win(write):
    write("ours.toml", 'ruleset = "sagas"\n[options]\nunarmed_bonus = 1\ncharge_bonus = 9')
    encounter = {**duel.encounter, "house_rules": "ours.toml"}
    assert tussle.odds(write("one.json", encounter), "ann choke bob").commands[0].success == in_20(14)
    encounter["options"] = {"Unarmed Bonus": 0}
    assert tussle.odds(write("two.json", encounter), "ann choke bob").commands[0].success == in_20(13)


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("[options]\nunarmd_bonus = 1", "house_rules: ours.toml: unknown key 'unarmd_bonus'; did you mean"),
        ('ruleset = "pf1"', "these are for pf1, not sagas"),
        (None, "house_rules: ours.toml: cannot read it"),
    ],
)
def test_bad_house_rules_are_named(rules, message, write):
    if rules:
        write("ours.toml", rules)
    with pytest.raises(BadInput, match=re.escape(message)):
        tussle.load(write("fight.json", {**duel.encounter, "house_rules": ["ours.toml"]}))


def test_nothing_is_asked_when_every_answer_would_be_refused():
    tone = Choice("tone", Kind.WORD, "How?", words=("softly", "loudly"), default="softly")

    @action(cost=FREE, choices=[tone])
    def plead(attacker, target):
        """Ask for mercy."""
        raise tussle.Refused(f"{target} cannot hear it said {attacker.choose(tone, tone.words)}")

    fight = tussle.load(duel.encounter, addons=[Addon(name="pleading", fits=["sagas"], actions=[plead])])
    with pytest.raises(tussle.Refused, match="cannot hear"):
        fight.submit("ann plead bob")
    assert (fight.prompt, fight.revision) == (None, 0)
