"""What holds a creature back: a taunt, or something else that it has done in the same turn."""

from tussle.core.actions import why_not
from tussle.errors import Evident
from tussle.rulesets.still_human.conditions import TAUNTED
from tussle.rulesets.still_human.fighter import Fighter
from tussle.spelling import counted, listing


def heeds_taunts(actor: Fighter, *targets: Fighter) -> str | None:
    """If you are taunted, the target is your taunter."""
    taunters = [effect.source for effect in actor.effects(TAUNTED) if effect.source]
    if taunters and any(target.id not in taunters for target in targets):
        return Evident(f"{actor} is taunted, and can aim only at {listing(taunters, 'or')}")
    return None


def free_to_attack(attacker: Fighter, *targets: Fighter) -> str | None:
    """You have not taunted, picked anything up or stood up in this turn, and no taunt draws you elsewhere."""
    deeds = {
        "taunted": attacker.has_taunted,
        "picked something up": attacker.has_picked_up,
        "stood up": attacker.has_stood_up,
    }
    for deed, done in deeds.items():
        if done:
            return f"{attacker} has {deed}, and cannot attack in the same turn"
    return why_not(heeds_taunts, attacker, *targets)


def has_not_attacked(actor: Fighter, *_: Fighter) -> str | None:
    """You have made or readied no attack or hostile maneuver in this turn."""
    return f"{actor} has attacked, and cannot taunt, pick up or stand in the same turn" if actor.has_attacked else None


def has_a_try_left(captive: Fighter) -> str | None:
    if captive.escapes >= (most := captive.options.escapes_per_turn):
        return f"{captive} has had its {counted(most, 'attempt')} to break free in this turn"
    return None


def pushes_its_holder(pusher: Fighter, *targets: Fighter) -> bool:
    """Whether a push counts as a try at breaking free."""
    return pusher.options.push_is_an_escape and any(target in pusher.holders for target in targets)


def may_push(pusher: Fighter, *targets: Fighter) -> str | None:
    """If the target holds you, you have not yet tried to break free in this turn."""
    return why_not(has_a_try_left, pusher) if pushes_its_holder(pusher, *targets) else None
