"""What every ruleset must do. To put a new one through this, ship an example or add a file to `encounters/`."""

import json
from collections import Counter
from contextlib import suppress
from math import sqrt
from random import Random

import pytest

import tussle
from tests.conformance.play import ENCOUNTERS, play_out, positions, spelled_out
from tussle.core.grammar import parse_line
from tussle.core.live import LiveTable
from tussle.core.opening import open_fight
from tussle.core.performing import perform
from tussle.files.encounters import load_scene

pytestmark = pytest.mark.parametrize("encounter", ENCOUNTERS)


def frozen(state):
    return json.dumps(state, sort_keys=True)


def test_odds_sum_to_one_and_agree_with_the_menu(encounter):
    for fight, command in positions(encounter, seed=1, steps=50):
        odds = fight.odds(whole := spelled_out(fight, command))
        assert sum(outcome.probability for outcome in odds.outcomes) == 1
        assert all(outcome.probability > 0 for outcome in odds.outcomes)
        if (success := odds.commands[0].success) is not None and command == whole != "next":
            offer = next(offer for offer in fight.actions() if offer.command == command)
            assert offer.assuming or offer.chance == success


def test_a_rolled_action_replays_from_its_typed_dice(encounter):
    for fight, command in positions(encounter, seed=2, steps=80):
        command = spelled_out(fight, command)
        (report,) = fight.run(command)
        rolled = fight.state
        fight.undo()
        rolls = [event for event in report.events if event["type"] == "rolled" and event["how"] == "rolled"]
        if faces := [str(face) for roll in rolls for face in roll["faces"]]:
            if command.split()[1] == "ready":  # its keys are those of the command that it holds back
                continue
            command += f" dice={','.join(faces)}"
        assert [outcome.state for outcome in fight.odds(command).outcomes] == [rolled]
        fight.run(command)
        assert fight.state == rolled
        fight.undo()


def test_sampling_agrees_with_the_exact_odds(encounter):
    samples, compared = 200, 0
    for fight, command in positions(encounter, seed=3, steps=60):
        command, exact = spelled_out(fight, command), Counter()
        for outcome in fight.odds(command).outcomes:
            exact[frozen(outcome.state)] += float(outcome.probability)
        if len(exact) == 1:
            continue
        seen = Counter()
        for _ in range(samples):
            fight.run(command)
            seen[frozen(fight.state)] += 1
            fight.undo()
        assert seen.keys() <= exact.keys()
        expected = observed = 0
        for state, chance in exact.most_common():  # running totals keep rare states from hiding a bias
            expected, observed = expected + chance, observed + seen[state]
            spread = sqrt(samples * expected * max(1 - expected, 0))
            assert abs(observed - samples * expected) <= 4 * spread + 2, command
        if (compared := compared + 1) == 6:
            break
    assert compared


def test_all_that_the_menu_offers_is_accepted_and_a_refusal_changes_nothing(encounter):
    rng = Random(4)
    for fight, _ in positions(encounter, seed=4, steps=30):
        before = fight.state
        target = rng.choice([None, *before["order"]])
        for offer in fight.actions(target):
            if offer.legal:
                play_out(fight, offer.command, rng)
                fight.undo()
            else:
                with pytest.raises(tussle.Refused) as refusal:
                    fight.submit(offer.command)
                assert str(refusal.value).endswith(offer.reason)
            assert (fight.state, fight.prompt) == (before, None)


@pytest.mark.parametrize("seed", range(3))
def test_no_hold_is_left_with_one_end(encounter, seed):
    ruleset = load_scene(ENCOUNTERS[encounter]).ruleset
    by_holds = {condition.name for kind in ruleset.holds for condition in (*kind.on_holder, *kind.on_target)}

    def shown_for(names):
        """These conditions, and all that they imply or give way to."""
        implied = {more.name for name in names for more in ruleset.condition[name].implies} - set(names)
        return shown_for({*names, *implied}) if implied else set(names)

    for fight, _ in positions(encounter, seed, steps=80):
        state = fight.state
        for name, creature in state["combatants"].items():
            kinds = [(hold, ruleset.hold_kind[hold["kind"]]) for hold in state["holds"]]
            owed = {one.name for hold, kind in kinds if hold["holder"] == name for one in kind.on_holder}
            owed |= {one.name for hold, kind in kinds if hold["target"] == name for one in kind.on_target}
            has = set(creature["conditions"])
            superseded = {weaker.name for one in has for weaker in ruleset.condition[one].supersedes}
            assert {one for one in owed if not ruleset.condition[one].minor} <= has | superseded
            causes = owed | {effect["condition"] for effect in creature["effects"]}
            causes |= {one for one in has if ruleset.condition[one].when}
            assert has & by_holds <= shown_for(causes)
        pairs = {(hold["holder"], hold["target"], hold["kind"]) for hold in state["holds"]}
        for holder, target, kind in pairs:
            assert holder != target
            assert target in state["combatants"][holder]["holds"]
            assert "down" not in state["combatants"][holder]["conditions"]
            assert not (outer := ruleset.hold_kind[kind].within) or (holder, target, outer.name) in pairs


def test_the_events_alone_rebuild_the_state(encounter):
    scene = load_scene(ENCOUNTERS[encounter])
    table = LiveTable(scene, scene.before_the_fight(), Random(5))
    open_fight(table, roll_initiative=False)
    for fight, command in positions(encounter, seed=5, steps=60):
        parsed = parse_line(spelled_out(fight, command), scene)
        state, events = table.state, len(table.events)
        with suppress(tussle.TussleError):  # this table has dice of its own, so it drifts from the fight
            perform(table, parsed._replace(actor=None))
            continue
        table.reset(state)
        del table.events[events:]
    folded = scene.before_the_fight()
    for event in table.events:
        folded = event.apply(folded, scene) if hasattr(event, "apply") else folded
    assert folded == table.state != scene.before_the_fight()
    assert hash(folded) == hash(table.state)
