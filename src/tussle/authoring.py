"""The public API for writing a maneuver, a condition or a whole add-on. See docs/addons.md.

What is named here, and the members of it that the page lists, keep working from release to release.
"""

from pydantic import Field

from tussle.core.actions import ALLY, FOE, HELD, Action, Aim, Command, Foiled, Interruption, action
from tussle.core.addons import Addon
from tussle.core.boons import give_modifier
from tussle.core.choices import Choice, Kind
from tussle.core.conditions import DOWN, Condition, HoldKind
from tussle.core.creature import Creature
from tussle.core.fields import Count, Flag, Form, Number, Options, word
from tussle.core.grid import Cell, Space
from tussle.core.modifiers import Modifier
from tussle.core.movement import no_room, open_beside
from tussle.dice import parse_dice
from tussle.errors import Refused
from tussle.rulesets import find_ruleset
from tussle.rulesets.common.economy import FREE, FULL_ROUND, MOVE, STANDARD, SWIFT
from tussle.rulesets.common.gear import WITH
from tussle.rulesets.common.requirements import has_a_free_hand, in_reach
from tussle.rulesets.d20.attacks import COUNTER, roll_to_hit
from tussle.rulesets.d20.checks import dc
from tussle.rulesets.d20.cmb.check import CmbCreature, maneuver_check
from tussle.rulesets.d20.conditions import GRAPPLED, HELPLESS, PIN, PINNED, PRONE, STUNNED, Stat
from tussle.rulesets.d20.provoking import provoke
from tussle.rulesets.d20.requirements import at_most_one_size_larger
from tussle.rulesets.d20.sheet import Ability
from tussle.rulesets.d20.srd.attacking import ATTACK, adjacent, cannot_attack_with, deliver_coup_de_grace
from tussle.rulesets.d20.srd.conditions import DEAD, RUNNING
from tussle.rulesets.d20.srd.creature import SrdCreature
from tussle.rulesets.d20.srd.damage import greatest_damage
from tussle.rulesets.d20.srd.defenses import Save, initiative_modifiers, opposed_check, saves
from tussle.rulesets.d20.weapons import Weapon, weapons
from tussle.rulesets.still_human.costs import AP

__all__ = [
    "ALLY",
    "AP",
    "ATTACK",
    "COUNTER",
    "DEAD",
    "DOWN",
    "FOE",
    "FREE",
    "FULL_ROUND",
    "GRAPPLED",
    "HELD",
    "HELPLESS",
    "MOVE",
    "PIN",
    "PINNED",
    "PRONE",
    "RUNNING",
    "STANDARD",
    "STUNNED",
    "SWIFT",
    "WITH",
    "Ability",
    "Action",
    "Addon",
    "Aim",
    "Cell",
    "Choice",
    "CmbCreature",
    "Command",
    "Condition",
    "Count",
    "Creature",
    "Field",
    "Flag",
    "Foiled",
    "Form",
    "HoldKind",
    "Interruption",
    "Kind",
    "Modifier",
    "Number",
    "Options",
    "Refused",
    "Save",
    "Space",
    "SrdCreature",
    "Stat",
    "Weapon",
    "action",
    "adjacent",
    "at_most_one_size_larger",
    "cannot_attack_with",
    "dc",
    "defer_to_host",
    "deliver_coup_de_grace",
    "give_modifier",
    "greatest_damage",
    "has_a_free_hand",
    "in_reach",
    "initiative_modifiers",
    "maneuver_check",
    "no_room",
    "open_beside",
    "opposed_check",
    "parse_dice",
    "provoke",
    "roll_to_hit",
    "saves",
    "weapons",
    "word",
]


def defer_to_host(name: str, actor: Creature, *targets: Creature) -> None:
    """From an action that replaces one of the host's, take the host's own: its requirements, cost and rule."""
    original = find_ruleset(actor.table.scene.ruleset.name).action[name]
    if reason := original.obstacle(actor, *targets):
        raise Refused(reason)
    if not isinstance(original.cost, str):
        original.cost.pay(actor)
    original.rule(actor, *targets)
