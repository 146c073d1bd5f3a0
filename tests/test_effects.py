"""Effects, named modifiers and hazards, in every ruleset."""

from fractions import Fraction

import pytest

import tussle
from tests.srd.sums import sums
from tests.support import Arena, in_20

_ELEMENTAL = {"attacks": [{"id": "fist", "attack": "2+2d6", "damage": "1d6"}], "defense": "2+2d6", "str": 3}
_EXTRA = {"elemental-d6": _ELEMENTAL, "still-human": {"str_bonus": 20}}
GAMES = ("sagas", "pf1", "d35", "still-human", "elemental-d6")
# A save, and the chance that it fails.
SAVES = {
    "sagas": ({"save": "reflex", "dc": 15}, in_20(14)),
    "pf1": ({"save": "reflex", "dc": 15}, in_20(14)),
    "d35": ({"save": "fort", "dc": 15}, in_20(14)),
    "still-human": ({"save": "quickness", "dc": 71}, Fraction(70, 100)),
    "elemental-d6": ({"save": "strength", "dc": 2}, Fraction(1 + 3, 8)),
}
# An attack bonus, and its chances as it is, and with 1 more.
ATTACKS = {
    **dict.fromkeys(("sagas", "pf1", "d35"), (2, in_20(13), in_20(14))),
    "still-human": (10, Fraction(6, 10), Fraction(7, 10)),
    "elemental-d6": (3, Fraction(3, 4), Fraction(1)),
}
PUSHES = {
    "sagas": "hero shove foe dice=20",
    "pf1": "hero bull-rush foe dice=20",
    "d35": "hero bull-rush foe follow=true dice=20,1",
    "still-human": "hero push foe dice=100,1",
    "elemental-d6": "hero maneuver foe spend=reposition:2 to=7,4 dice=6,6,1,1",
}


def arena_of(game):
    places = {"hero": ([3, 4], "us"), "foe": ([4, 4], "them"), "pal": ([3, 7], "us")}
    sheets = {name: {"hp": 30, "at": at, "side": side, **_EXTRA.get(game, {})} for name, (at, side) in places.items()}
    for place, sheet in enumerate(sheets.values()):
        sheet["initiative"] = -place
    return Arena(game, sheets)


@pytest.fixture(params=GAMES)
def game(request):
    return request.param


@pytest.fixture
def arena(game):
    return arena_of(game)


def keys(parts):
    return " ".join(f"{key}={value}" for key, value in parts.items())


def test_damage_is_rolled_once_for_all(arena):
    after = arena.after("hero effect foe,pal,hero damage=2d4 dice=3,4")
    assert (after.foe.damage, after.pal.damage, after.hero.damage) == (7, 7, 7)
    assert arena.after("hero effect foe damage=2d4 totals=5").foe.damage == 5


def test_a_save_negates_or_halves(arena, game):
    save, fails = SAVES[game]
    command = f"hero effect foe damage=7 condition=prone {keys(save)}"
    outcome = lambda p: (p.foe.damage, "prone" in p.foe)  # noqa: E731
    assert arena.spread(command, outcome) == {(7, True): fails, (0, False): 1 - fails}
    assert arena.spread(f"{command} on-save=halves", outcome) == {(7, True): fails, (3, False): 1 - fails}


def test_an_attack_and_its_modifiers(arena, game):
    bonus, plain, better = ATTACKS[game]
    ray = f"hero effect foe attack={bonus} damage=1"
    assert arena.success(ray) == plain
    for boon in ("hero modifier=1 to=attack", "hero modifier=1 to=roll once=true", "foe modifier=-1 to=defense"):
        assert arena.success(f"hero effect {boon} cost=free; {ray}") == better


def test_modifiers_count_by_name_in_plain_attacks_and_in_maneuvers(arena, game):
    for command in ("hero attack foe", PUSHES[game]):
        fight = arena.fight()
        fight.run("hero effect hero name=bless modifier=50 to=attack cost=free")
        fight.run("hero effect foe name=ward modifier=1 to=defense once=true cost=free")
        log = str(fight.run(command)[0])
        assert ("+ 50 bless" in log, "+ 1 ward" in log) == (True, True)
        assert [len(fight.state["combatants"][name]["effects"]) for name in ("hero", "foe")] == [1, 0]


def test_a_modifier_to_damage(arena):
    hurts = lambda p: p.foe.damage + p.foe.nonlethal  # noqa: E731
    more = arena.mean("hero effect hero modifier=2 to=damage cost=free; hero attack foe", hurts)
    assert more > arena.mean("hero attack foe", hurts)


def test_healing_stops_at_the_maximum(arena):
    hurt = arena(pal={"hp_now": 27, "nonlethal": 2})
    quarter = Fraction(1, 4)
    spread = hurt.spread("hero effect pal heal=1d4", lambda p: (p.pal.hp, p.pal.nonlethal))
    assert spread == {(28, 1): quarter, (29, 0): quarter, (30, 0): 2 * quarter}


def test_healing_wakes_the_down(arena):
    down = arena(pal={"hp_now": -2})
    assert "down" in down.after("hero effect pal heal=1").pal
    assert down.after("hero effect pal heal=5").pal.conditions == []


@pytest.mark.parametrize("game", ["pf1", "d35"])
def test_the_dying_the_dead_and_the_stunned(arena):
    assert "stable" in arena(pal={"hp_now": -5}).after("hero effect pal heal=1").pal
    assert arena(pal={"hp_now": -10}).after("hero effect pal heal=20").pal.hp == -10
    armed = arena(foe={"items": [{"id": "axe", "hands": 1, "damage": "1d8"}]})
    assert armed.after("hero effect foe condition=stunned rounds=1").ground == {"axe": (4, 4)}


@pytest.mark.parametrize(("duration", "turns"), [("rounds=1", 3), ("until=target:end", 2), ("until=pal rounds=2", 5)])
def test_a_duration_names_whose_turn_ends_it(arena, duration, turns):
    command = f"hero effect foe condition=prone {duration}"
    assert "prone" in arena.after(command + "; next" * (turns - 1)).foe
    assert "prone" not in arena.after(command + "; next" * turns).foe


def test_a_sheet_names_its_own(arena, game):
    save, fails = SAVES[game]
    caster = arena(hero={"effects": [{"id": "blast", "damage": "2d4", "range": 2, **save}, {"id": "cure", "heal": 3}]})
    offers = {offer.command: offer.chance for offer in caster.fight().actions() if offer.action == "effect"}
    assert offers == {
        "hero effect foe name=blast": fails,
        "hero effect hero name=cure": 1,
        "hero effect pal name=cure": 1,
    }
    assert caster.mean("hero effect foe name=blast damage=4", lambda p: p.foe.damage) == 4 * fails
    assert "away" in caster.refusal("hero effect pal name=blast")
    with pytest.raises(tussle.BadInput, match="did you mean 'blast'"):
        caster.odds("hero effect foe name=blst")


def test_it_has_a_cost(arena, game):
    cost = "cost=30" if game == "still-human" else "cost=standard"
    assert "that takes" in arena.refusal(f"hero effect {cost}; hero effect {cost}")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("foe condition=pron", "did you mean 'prone'"),
        ("foe damag=3", "did you mean 'damage'"),
        ("foe modifier=1 to=atack", "did you mean 'attack'"),
        ("foe condition=prone until=targt:end", "did you mean 'target'"),
        ("foe damage=lots", "damage: dice"),
        ("foe dc=12", "needs 'save'"),
        ("damage=3", "name the targets"),
    ],
)
def test_bad_input(arena, words, message):
    with pytest.raises(tussle.BadInput, match=message):
        arena.fight().run(f"hero effect {words}")


def test_files_are_checked_as_they_load(arena):
    for wrong in (
        arena(hero={"effects": [{"id": "hex", "condition": "pron"}]}),
        arena(map={"hazards": [{"at": [1, 1], "condition": "pron"}]}),
    ):
        with pytest.raises(tussle.BadInput, match="did you mean 'prone'"):
            wrong.fight()


def test_a_push_ends_in_a_pit_that_it_would_cross(arena, game):
    strong = arena(hero={"attacks": [{"id": "fist", "attack": "9+2d6", "damage": "1"}]}) if "d6" in game else arena
    plain = strong.mean(PUSHES[game], lambda p: p.foe.damage)  # a Sagas shove hurts by itself
    bare = strong(map={"hazards": [[5, 4]]})
    assert (bare.chance(PUSHES[game], lambda p: p.foe.x > 5), bare.mean(PUSHES[game], lambda p: p.foe.damage)) == (
        1,
        plain,
    )
    pit = {"at": [5, 4], "name": "pit", "damage": 4, "condition": "prone"}
    deep = strong(map={"hazards": [pit]})
    assert deep.chance(PUSHES[game], lambda p: p.foe.x == 5 and "prone" in p.foe) == 1
    assert deep.mean(PUSHES[game], lambda p: p.foe.damage) == plain + 4


def test_walking_through_a_wide_hazard_sets_it_off_once(arena, game):
    save, fails = SAVES[game]
    fire = {"at": [[x, y] for x in (5, 6) for y in range(9)], "name": "fire", "damage": 4, **save}
    burning = arena(hero={"at": [3, 1]}, map={"hazards": [fire]})
    assert burning.spread("hero move to=8,1", lambda p: (p.hero.x, p.hero.damage)) == {(8, 4): fails, (8, 0): 1 - fails}


def test_a_trap_can_attack(arena, game):
    bonus, hits, _ = ATTACKS[game]
    trapped = arena(hero={"at": [3, 1]}, map={"hazards": [{"at": [4, 1], "attack": bonus, "damage": 2}]})
    assert trapped.mean("hero move to=4,1", lambda p: p.hero.damage) == 2 * hits


@pytest.mark.parametrize("row", [0, 1, 2])
def test_a_walker_avoids_a_pit_when_that_is_no_longer(row):
    pit = {"at": [4, row], "damage": 4, "condition": "prone"}
    hero = arena_of("sagas")(hero={"at": [3, 1]}, options={"diagonal_cost": 1}, map={"hazards": [pit]})
    assert hero.after("hero move to=5,1").hero.damage == 0


STOUT = {"con": 16, "dex": 14, "wis": 8}


@pytest.mark.parametrize("game", ["sagas", "pf1"])
@pytest.mark.parametrize(("save", "bonus"), [("fortitude", 3), ("reflex", 2), ("will", -1)])
def test_a_d20_save_uses_its_ability_less_2_when_sickened(arena, save, bonus):
    command = f"hero effect foe damage=1 save={save} dc=15"
    assert sums(arena(foe=STOUT), command) == (bonus, 15)
    assert sums(arena(foe={**STOUT, "conditions": ["sickened"]}), command) == (bonus - 2, 15)


@pytest.mark.parametrize(
    ("game", "foe", "against", "defense"),
    [
        ("sagas", STOUT, "defense", 12),
        ("sagas", STOUT, "fortitude", 13),
        ("pf1", {"ac_bonuses": {"armor": 4}}, "ac", 14),
        ("pf1", {"ac_bonuses": {"armor": 4}}, "touch", 10),
        ("pf1", {"conditions": ["prone"]}, "ac", 6),  # in reach, so in melee
        ("pf1", {"conditions": ["prone"], "at": [5, 4]}, "ac", 14),
    ],
)
def test_a_d20_attack_meets_the_defence_that_it_names(arena, foe, against, defense):
    assert sums(arena(foe=foe), f"hero effect foe damage=1 attack=0 against={against}")[1] == defense


@pytest.mark.parametrize("game", ["pf1"])
def test_the_menu_aims_a_personal_effect_at_oneself(arena):
    cleric = arena(
        hero={"effects": [{"id": "vigor", "range": 0, "heal": "2"}, {"id": "cure", "range": 9, "heal": "2"}]}
    )
    assert [offer.command for offer in cleric.fight().actions() if offer.action == "effect"] == [
        "hero effect hero name=vigor",
        "hero effect hero name=cure",
        "hero effect pal name=cure",
    ]


@pytest.mark.parametrize("game", ["pf1"])
def test_a_new_name_needs_its_parts_if_it_could_be_a_misspelling(arena):
    mage = arena(hero={"effects": [{"id": "blast", "damage": "2"}]})
    assert mage.after("hero effect foe name=zap damage=3").foe.damage == 3
    assert "move" not in arena.after("hero effect name=chant cost=move").hero.actions
    for sheet, keys in ((mage, "name=blats cost=move"), (arena, "name=blats")):
        with pytest.raises(tussle.BadInput, match="blats"):
            sheet.odds(f"hero effect foe {keys}")
