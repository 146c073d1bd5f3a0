import pytest

from tests.srd.arena import BOW, SWORD, alert, duel, wins
from tests.support import in_20

TOUCH = in_20(16)
FLAIL = {**SWORD, "tags": ["trip"]}


@pytest.mark.parametrize(
    ("foe", "edge"), [({}, 0), ({"str": 18}, -2), ({"legs": 4}, -4), ({"stability": True}, -4), ({"size": "small"}, 4)]
)
def test_strength_against_the_better_ability(foe, edge):
    assert duel(foe={"touch": 12, **foe}).success("hero trip foe") == TOUCH * wins(edge)


def test_size_limit():
    assert "larger" in duel(foe={"size": "huge"}).refusal("hero trip foe")


@pytest.mark.parametrize(("hero", "faces"), [({}, 13), ({"items": [FLAIL]}, 0), ({"feats": ["Improved Trip"]}, 0)])
def test_only_an_untrained_unarmed_trip_provokes(hero, faces):
    assert alert(hero=hero).chance("hero trip foe", lambda it: it.hero.damage) == in_20(faces)


def test_tripped_in_return():
    backfires = TOUCH * wins(0) * wins(-1)
    assert duel.chance("hero trip foe", lambda it: "prone" in it.hero) == backfires
    flail = duel(hero={"items": [FLAIL]})
    assert flail.chance("hero trip foe", lambda it: it.ground and "prone" not in it.hero) == backfires
    assert flail.chance("hero trip foe drop=false", lambda it: "prone" in it.hero) == backfires


def test_improved_trip_attacks_the_fallen():
    trained = duel(hero={"feats": ["Improved Trip"]})
    assert trained.chance("hero trip foe", lambda it: it.foe.damage) == TOUCH * wins(4) * in_20(17)


def test_a_charge_helps_the_touch():
    assert duel(foe={"at": [8, 4]}).success("hero trip foe charge=true") == in_20(18) * wins(0)


def test_a_trip_as_an_attack_of_opportunity_ends_a_move():
    it = alert(foe={"feats": ["Improved Trip"]}).after("hero move to=0,4 counter=trip dice=15,20,1,1")
    assert (it.hero.at, it.hero.conditions) == ((3, 4), ["prone"])


def test_nobody_is_tripped_in_return_who_could_not_be_tripped():
    for hero in ({"flying": True}, {"size": "huge", "at": [1, 4]}):
        assert not duel(hero=hero).chance("hero trip foe", lambda it: "prone" in it.hero)


def test_the_free_attack_is_in_melee():
    archer = duel(hero={"feats": ["Improved Trip"], "items": [BOW]})
    foe = archer.after("hero trip foe dice=15,20,1,15,3").foe
    assert (foe.damage, foe.nonlethal) == (0, 3 + 2)
