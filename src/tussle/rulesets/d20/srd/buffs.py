"""The buffs that bear on maneuvers, as conditions."""

from collections.abc import Callable, Mapping

from tussle.core.events import Healed
from tussle.core.hooks import after_any_change, becomes, enters
from tussle.core.movement import no_room
from tussle.core.sheet import Size
from tussle.core.stats import Bonus
from tussle.core.traits import Condition
from tussle.dice.notation import parse_dice
from tussle.dice.pools import Dice, Pool
from tussle.rulesets.d20.conditions import ENTANGLED, FATIGUED
from tussle.rulesets.d20.hooks import immunity
from tussle.rulesets.d20.srd.bodies import barring
from tussle.rulesets.d20.srd.conditions import DEAD, PARALYZED, STABLE
from tussle.rulesets.d20.srd.creature import SrdCreature
from tussle.rulesets.d20.srd.hooks import escapes_freely, weapon_dice
from tussle.rulesets.d20.srd.items import details
from tussle.rulesets.d20.srd.sheet import SrdSheet
from tussle.rulesets.d20.stats import Stat
from tussle.rulesets.d20.weapons import Weapon


def _steps(text: str) -> dict[tuple[Pool, ...], Dice]:
    pairs = (pair.split(">") for pair in text.split())
    return {parse_dice(before).pools: parse_dice(after) for before, after in pairs}


_LARGER = _steps(
    "1d2>1d3 1d3>1d4 1d4>1d6 1d6>1d8 1d8>2d6 1d10>2d8 1d12>3d6 2d4>2d6 2d6>3d6 "
    "2d8>3d8 2d10>4d8 3d6>4d6 3d8>4d8 4d6>6d6 4d8>6d8 6d6>8d6"
)
_SMALLER = _steps(
    "1d2>1 1d3>1d2 1d4>1d3 1d6>1d4 1d8>1d6 1d10>1d8 1d12>1d10 2d4>1d6 2d6>1d10 "
    "2d8>2d6 2d10>2d8 3d6>2d6 3d8>2d8 4d6>3d6 4d8>3d8 6d6>4d6"
)
_SMALLER_FROM_LARGE = _SMALLER | _steps("2d6>1d8 2d8>1d10")


def _resized(attacker: SrdCreature, weapon: Weapon, dice: Dice, steps: Mapping[tuple[Pool, ...], Dice]) -> Dice:
    goes_by_size_already = not weapon.item and not attacker.sheet.unarmed
    if goes_by_size_already or not dice.pools or details(weapon).damage_type:
        return dice
    if dice.pools not in steps:
        attacker.table.note(f"Reminder: no table resizes {Dice(dice.pools)}, so the {weapon.id} keeps its dice.")
        return dice
    return steps[dice.pools] + Dice(flat=dice.flat)


def _larger(usual: Callable[..., Dice], attacker: SrdCreature, weapon: Weapon, dice: Dice) -> Dice:
    """What leaves its hand goes back to its own size."""
    dice = usual(attacker, weapon, dice)
    return dice if weapon.ranged else _resized(attacker, weapon, dice, _LARGER)


def _smaller(usual: Callable[..., Dice], attacker: SrdCreature, weapon: Weapon, dice: Dice) -> Dice:
    dice, steps = usual(attacker, weapon, dice), _SMALLER_FROM_LARGE if attacker.sheet.size >= Size.MEDIUM else _SMALLER
    return dice if weapon.tagged("thrown") else _resized(attacker, weapon, dice, steps)


def _make_room(creature: SrdCreature) -> None:
    """It grows whichever way is open."""
    if no_room(creature, creature.at, [*creature.holding, *creature.holders]):
        column, row = creature.at
        places = ((column - left, row - up) for left, up in ((1, 0), (0, 1), (1, 1)))
        creature.move_to(next((at for at in places if not no_room(creature, at)), creature.at), "grows")


def _hp_from_rage(sheet: SrdSheet) -> int:
    return 0 if sheet.constitution is None else 2 * sheet.dice_of_hp


def _give_rage_hp(creature: SrdCreature) -> None:
    if (points := _hp_from_rage(creature.sheet)) and not creature.has(_RAGE_HP, DEAD):
        creature.gain(_RAGE_HP)
        creature.table.emit(Healed(creature.id, points))
        if not creature.hp_at_most(-1):
            creature.lose(STABLE)


def _take_back_rage_hp(creature: SrdCreature) -> None:
    """They are not temporary hit points, so wounds have not used them up."""
    if not creature.has(RAGING):
        creature.lose(_RAGE_HP)
        creature.lose_hp(_hp_from_rage(creature.sheet))


RAGING = Condition(
    "raging",
    "+4 Strength and Constitution, +2 Will and −2 AC, and 2 more hit points for each Hit Die, which it loses again "
    "when the rage ends. The fatigue afterwards is yours to set.",
    modifiers=[
        Bonus("str", 4, "morale"),
        Bonus("con", 4, "morale"),
        Bonus("max-hp", lambda it: _hp_from_rage(it.sheet)),
        Bonus("save:will", 2, "morale"),
        Bonus(Stat.DEFENSE, -2),
    ],
    on={enters: _give_rage_hp, after_any_change: _give_rage_hp},
)
# A condition has no say once it has ended, so this one outlasts the rage to settle up.
_RAGE_HP = Condition(
    "rage-hit-points",
    "It has the hit points of a rage, until that ends.",
    on={after_any_change: _take_back_rage_hp},
    minor=True,
    quiet=True,
)

BUFFS = (
    Condition(
        "enlarged",
        "One size larger, with the space, reach and melee dice of that size: +2 Strength and −2 Dexterity.",
        modifiers=[
            Bonus("size", 1, "size"),
            Bonus("str", 2, "size"),
            Bonus("dex", -2, "size"),
            Bonus("reach", lambda it: int(it.sheet.size >= Size.MEDIUM or it.sheet.size == Size.TINY), "size"),
        ],
        changes={weapon_dice: _larger},
        on={after_any_change: _make_room},
    ),
    Condition(
        "reduced",
        "One size smaller, with the space, reach and dice of that size: −2 Strength and +2 Dexterity.",
        modifiers=[
            Bonus("size", -1, "size"),
            Bonus("str", -2, "size"),
            Bonus("dex", 2, "size"),
            Bonus(
                "reach",
                lambda it: -int(it.sheet.size == Size.SMALL or (it.sheet.size > Size.MEDIUM and it.sheet.reach > 1)),
                "size",
            ),
        ],
        changes={weapon_dice: _smaller},
    ),
    RAGING,
    _RAGE_HP,
    FATIGUED,
    Condition(
        "freedom-of-movement",
        "It cannot be grappled, escapes a hold with no roll, and is neither entangled nor paralyzed.",
        ignores=[ENTANGLED, PARALYZED],
        changes={
            immunity: barring(["grapple"], "has freedom of movement, and so is immune to {}"),
            escapes_freely: becomes(True),
        },
    ),
)


def greased(*in_a_grapple: Bonus) -> Condition:
    """A game gives the bonuses to its own grapple checks."""
    to_slip_free = Bonus("skill:escape-artist", 10, "circumstance")
    return Condition(
        "greased", "+10 to avoid a grapple, and to escape from one.", modifiers=[to_slip_free, *in_a_grapple]
    )
