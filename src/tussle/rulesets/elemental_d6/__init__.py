"""The combat maneuvers of Elemental D6."""

from dataclasses import replace
from importlib.resources import files

from tussle.core.hexes import Hexes
from tussle.core.ruleset import Ruleset
from tussle.dice import Dice
from tussle.rulesets.common import gear
from tussle.rulesets.common.effects import EFFECT
from tussle.rulesets.common.timing import TIMING_CONDITIONS, timing_actions
from tussle.rulesets.elemental_d6 import against_items, attacks, footwork, grappling, maneuver, rounds
from tussle.rulesets.elemental_d6.character import Character
from tussle.rulesets.elemental_d6.conditions import CONDITIONS, HOLDS
from tussle.rulesets.elemental_d6.effects import ElementalEffects
from tussle.rulesets.elemental_d6.options import ElementalOptions
from tussle.rulesets.elemental_d6.purchases import Purchase
from tussle.rulesets.elemental_d6.sheet import ElementalSheet
from tussle.rulesets.elemental_d6.spending import PURCHASES

_DELAY, _READY, _TRIGGER = timing_actions(moves_place=False)
_DECLARABLE = (
    attacks.attack,
    maneuver.maneuver,
    grappling.hold_pin,
    grappling.break_free,
    grappling.release,
    EFFECT,
    footwork.move,
    footwork.stand,
    footwork.unroot,
    gear.draw,
    gear.stow,
    gear.drop,
    gear.pick_up,
    _READY,
)


def _reference_row(purchase: Purchase) -> str:
    defaults = ElementalOptions.model_fields
    prices = [
        f"{defaults[option].default}{per}" for option, per in ((purchase.cost, ""), (purchase.each, " each")) if option
    ]
    price = f"{'all, at least ' * purchase.takes_all}{' + '.join(prices)}"
    requires = " ".join(requirement.__doc__ or "" for requirement in purchase.requires)
    return f"| `{purchase.id}{':N' * bool(purchase.each)}` | {price} | {purchase.description} | {requires} |"


RULESET = Ruleset(
    name="elemental-d6",
    title="Elemental D6",
    about=files(__name__)
    .joinpath("about.md")
    .read_text(encoding="utf-8")
    .replace("{purchases}", "\n".join(map(_reference_row, PURCHASES.values()))),
    sheet=ElementalSheet,
    options=ElementalOptions,
    creature=Character,
    grid=lambda terrain, _: Hexes(terrain),
    actions=(
        *(replace(action, requires=[rounds.in_its_segment, *action.requires]) for action in _DECLARABLE),
        rounds.declare,
        rounds.resolve,
        rounds.wait,
        against_items.repair,
        _DELAY,
        _TRIGGER,
    ),
    tactic=("break-free", "stand", "maneuver if=!target:prone", "attack", "approach", "unroot"),
    next_action=rounds.next_,
    after_action=[rounds.run_out_of_segments],
    conditions=(*CONDITIONS, *TIMING_CONDITIONS),
    holds=HOLDS,
    effects=ElementalEffects(),
    initiative=lambda character: character.roll("initiative", Dice.of(2, 6)).total,
)
