"""Fights that earlier releases saved. The files are frozen, each beside the state that it had when it was saved."""

import json
import shutil
from pathlib import Path

import pytest

import tussle
from tussle.fight.journal import FORMAT

FORMATS = Path(__file__).parent / "formats"


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_every_format_opens_for_ever(version, tmp_path):
    """The fixture is frozen. It holds a pin, a theft, a timed condition, a newcomer, an undo and a pending prompt."""
    with tussle.load(shutil.copy(FORMATS / f"{version}.tussle", tmp_path)) as fight:
        soldier, trooper = (fight.state["combatants"][name] for name in ("soldier", "trooper"))
        assert (soldier["holds"], trooper["hp"], "keycard" in soldier["items"]) == (["trooper"], 20, True)
        assert trooper["conditions"] == ["flat-footed", "pinned", "shaken"]
        assert (fight.state["round"], fight.state["hidden"], fight.prompt.who) == (3, ["droid"], "soldier")
        assert fight.answer("1").succeeded is False
        fight.run("undo; undo")
        assert "grappled" in fight.state["combatants"]["trooper"]["conditions"]


@pytest.mark.parametrize(
    "saved", sorted(FORMATS.glob("*/*.tussle")), ids=lambda path: f"{path.parent.name}-{path.stem}"
)
def test_a_fight_of_each_game_opens_whole_and_goes_on(saved, tmp_path):
    then = json.loads(saved.with_suffix(".json").read_text(encoding="utf-8"))
    with tussle.load(shutil.copy(saved, tmp_path)) as fight:
        assert still_holds(then, fight.state)
        steps = fight.revision
        fight.run("undo;" * steps)
        assert fight.state["round"] == 1
        fight.run("redo;" * steps)
        assert still_holds(then, fight.state)
        fight.run("next")


def still_holds(then, now):
    """A later release may have more keys."""
    return all(still_holds(value, now[key]) for key, value in then.items()) if isinstance(then, dict) else then == now


@pytest.fixture
def reopen(tmp_path):
    opened = []

    def load(name):
        opened.append(tussle.load(shutil.copy(FORMATS / "1" / f"{name}.tussle", tmp_path)))
        return opened[-1]

    yield load
    for fight in opened:
        fight.close()


def who(fight, name):
    return fight.state["combatants"][name]


class TestInTheMiddleOfThings:
    def test_declared_actions(self, reopen):
        fight = reopen("declared")
        fight.run("hero resolve")
        assert (who(fight, "foe")["at"], who(fight, "hero")["hp"], fight.state["round"]) == ([5, 4], 80 - 4, 2)

    def test_a_readied_attack(self, reopen):
        fight = reopen("readied")
        fight.run("hero trigger dice=5,3,3")
        assert who(fight, "foe")["hp"] == 60 - (3 + 3 + 2)

    @pytest.mark.parametrize(("total", "bound"), [(24, True), (25, False)])
    def test_ropes_keep_their_dc(self, reopen, total, bound):
        fight = reopen("ropes")
        fight.run(f"foe escape totals={total}")
        assert ("bound" in who(fight, "foe")["conditions"]) == bound

    def test_half_a_full_attack(self, reopen):
        fight = reopen("half-a-full-attack")
        fight.run("hero attack foe with=claw dice=2")
        for weapon in ("claw", "bite"):
            with pytest.raises(tussle.Refused, match=f"all of its {weapon} attacks"):
                fight.run(f"hero attack foe with={weapon}")

    def test_the_next_of_several_attacks(self, reopen):
        assert "- 5 later attack" in str(reopen("iterative").run("hero attack foe")[0])

    def test_a_grab_with_one_limb(self, reopen):
        fight = reopen("one-limb")
        told = str(fight.run("hero maintain dice=19,4")[0])
        assert ("- 20 one limb" in told, "bite damage" in told, who(fight, "hero")["conditions"]) == (True, True, [])

    def test_a_capture_and_the_opening_of_a_disarm(self, reopen):
        fight = reopen("capture")
        fight.run("rogue capture mark dice=15,1; next; mate coup-de-grace mark dice=20")
        assert (who(fight, "rogue")["holds"], who(fight, "mark")["hp"]) == (["mark"], 40 - 12)

    def test_a_dirty_trick_a_limb_and_named_modifiers(self, reopen):
        fight = reopen("tricks")
        fight.run("next; foe shake-off; next")
        told = str(fight.run("hero maintain dice=20")[0])
        assert ("+ 1 bless" in told, "- 2 submission hold" in told) == (True, True)
        assert (who(fight, "foe")["limbs"], who(fight, "foe")["conditions"]) == ({"left-arm": "injured"}, ["grappled"])

    def test_a_pin_against_a_wall(self, reopen):
        fight = reopen("wall-pin")
        fight.run("hero tie-up dice=20")
        assert "bound" in who(fight, "foe")["conditions"]


class TestAnOpenPrompt:
    @pytest.mark.parametrize(
        ("name", "answer", "told"),
        [
            ("follow", "true", "hero follows to 4,4"),
            ("spend", "trip", "foe is prone"),
            ("opportunity", "no", "hero rolls unarmed attack"),
        ],
    )
    def test_it_resumes(self, reopen, name, answer, told):
        assert told in str(reopen(f"paused/{name}").answer(answer))

    def test_it_is_cancelled_if_its_rule_has_changed(self, reopen):
        """A held creature's shove has since been given Disadvantage."""
        fight = reopen("paused/held-shove")
        before = fight.state
        assert "Cancelled: shove foe, by hero" in str(fight.answer())
        assert (fight.prompt, fight.state) == (None, before)
        assert fight.run("hero shove foe dice=15,15")[0].succeeded


def test_an_old_file_takes_the_new_format_only_when_it_is_added_to(reopen):
    def version():
        return int.from_bytes(fight.path.read_bytes()[60:64])

    fight = reopen("ropes")
    fight.actions()
    assert version() == 1
    fight.run("next")
    assert version() == FORMAT
