"""Taking, keeping and escaping a hold, and what any holder can do with one: Crush and Strike."""

from collections.abc import Sequence
from math import gcd

from tussle.core.actions import HELD, HOLDER, action
from tussle.core.choices import Choice, Kind
from tussle.core.grid import Cell
from tussle.core.modifiers import Modifier
from tussle.core.movement import open_beside
from tussle.core.state import Hold
from tussle.rulesets.common.economy import FREE, MOVE, STANDARD
from tussle.rulesets.common.gear import UNARMED
from tussle.rulesets.common.requirements import held_by, holding, in_reach
from tussle.rulesets.d20.checks import Check
from tussle.rulesets.d20.weapons import not_ready, weapons
from tussle.rulesets.sagas.attacks import make_attack, too_big_for_a_grapple
from tussle.rulesets.sagas.conditions import CHOKE_HOLD, GRAPPLE, PINNED, SUBMISSION_HOLD
from tussle.rulesets.sagas.damage import halved, hurt, unarmed_damage
from tussle.rulesets.sagas.fighter import Fighter
from tussle.rulesets.sagas.maneuver_check import COUNTER, cmd, maneuver_check
from tussle.rulesets.sagas.rolls import skill_check
from tussle.rulesets.sagas.sheet import Maneuver, Skill

WAYS_OUT = ("maneuver", "acrobatics")

KEEP_LIMB = Choice("keep-limb", Kind.FLAG, "Keep the submission hold, and its penalty?", default="true")
WEAPON = Choice(
    "with",
    Kind.ITEM,
    "Strike with what?",
    default="the first held light weapon, else unarmed",
    words=(UNARMED,),
    listed=True,
)
NONLETHAL = Choice("nonlethal", Kind.FLAG, "Deal nonlethal damage?", default="false")
WAY_OUT = Choice("with", Kind.WORD, "Escape how?", default="maneuver", words=WAYS_OUT, asked=False, listed=True)
REVERSE = Choice("reverse", Kind.FLAG, "Become the holder, rather than break free?", default="false")


def grapple_check(
    holder: Fighter,
    target: Fighter,
    maneuver: Maneuver,
    bonuses: Sequence[Modifier] = (),
    *,
    flat_footed: bool = False,
    provokes: bool = True,
) -> Check:
    """A maneuver check by whoever has, or wants, the hold."""
    options, modifiers = holder.options, list(bonuses)
    if (hold := holder.hold_on(target, GRAPPLE)) and hold.age:
        modifiers.append(Modifier("continuing hold", options.hold_bonus, "hold_bonus"))
    if holder.sheet.humanoid and holder.free_hands < 2:
        modifiers.append(Modifier("without two free hands", -options.full_hands_penalty, "full_hands_penalty"))
    return maneuver_check(holder, target, maneuver, modifiers, flat_footed=flat_footed, provokes=provokes)


def grip(holder: Fighter, target: Fighter) -> Hold:
    """The grapple that an action's requirements have already found."""
    hold = holder.hold_on(target, GRAPPLE)
    assert hold
    return hold


def not_yet_held(attacker: Fighter, target: Fighter) -> str | None:
    """Neither you nor an ally holds the target, and it does not hold you."""
    if target in attacker.holders:
        return f"{target} holds {attacker}: to take over, use escape reverse=true"
    for holder in target.holders:
        if holder is attacker:
            return f"{attacker} already holds {target}"
        if holder.side == attacker.side:
            return f"{holder} already holds {target}: to help, use aid {holder}"
    return None


def upkeep_due(holder: Fighter, target: Fighter) -> str | None:
    """You have held the target since an earlier turn, and have not yet maintained the hold in this one."""
    if reason := holding(holder, target):
        return reason
    hold = grip(holder, target)
    if hold.kept:
        return f"{holder} has already maintained the hold in this turn"
    return None if hold.age else "a hold is maintained from the turn after it was taken"


def maintained(holder: Fighter, target: Fighter) -> str | None:
    """You have maintained your hold on the target in this turn."""
    if reason := holding(holder, target):
        return reason
    hold = grip(holder, target)
    return None if hold.kept else f"{holder} must first maintain the hold{'' if hold.age else ', next turn'}"


@action(cost=STANDARD, requires=[in_reach, not_yet_held], choices=[COUNTER], rolls="the check")
def grab(attacker: Fighter, target: Fighter) -> None:
    """Take hold of the target, so that you are both grappled. A humanoid without two free hands has −5 on
    this and every later check of the hold. A target that is not adjacent is pulled in; with no room for it,
    the grab fails."""
    spots: list[Cell] = [target.at]
    if attacker.distance_to(target) > 1:
        spots = open_beside(target, attacker, near=target.at)
    if not spots:
        attacker.table.decide(attacker.id, False)
        attacker.table.note(f"The grab fails: there is no room for {target} beside {attacker}.")
    elif grapple_check(attacker, target, Maneuver.GRAB).succeeded:
        target.move_to(spots[0], "is pulled in")
        attacker.take_hold(target, GRAPPLE)


@action(cost=MOVE, aim=HELD, requires=[upkeep_due], choices=[KEEP_LIMB, COUNTER], rolls="the check")
def maintain(holder: Fighter, target: Fighter) -> None:
    """Keep your hold for another round, with +5 on this and every later check of it. This opens Crush,
    Strike and the feat's options for the turn. If you fail, or end a turn without trying, the hold ends."""
    options, penalties = holder.options, []
    if submission := holder.hold_on(target, SUBMISSION_HOLD):
        if holder.wishes(KEEP_LIMB, by_default=True):
            strain = options.submission_penalty * submission.age
            penalties.append(Modifier("submission hold", -strain, "submission_penalty"))
        else:
            holder.let_go(target, SUBMISSION_HOLD)
    result = grapple_check(holder, target, Maneuver.MAINTAIN, penalties, provokes=options.counterattack_when_freed)
    if result.succeeded:
        # Crush and Throw read the margin later. Keeping no more of it than they need lets positions merge.
        grain = gcd(options.margin_step, options.crush_margin)
        holder.keep_hold(target, GRAPPLE, margin=result.steps(grain) * grain)
    else:
        holder.let_go(target, GRAPPLE)


@action(cost=FREE, aim=HELD, requires=[holding])
def release(holder: Fighter, target: Fighter) -> None:
    """Let go of a creature that you hold."""
    holder.let_go(target, GRAPPLE)


@action(cost=STANDARD, aim=HELD, requires=[maintained], rolls="the damage")
def crush(holder: Fighter, target: Fighter) -> None:
    """Deal half your unarmed damage, or all of it if `maintain` had a margin of 10. It is unstoppable:
    shields and resistance do not count."""
    damage = unarmed_damage(holder)
    in_full = grip(holder, target).margin >= holder.options.crush_margin
    hurt(target, damage.total if in_full else halved(holder, damage), unstoppable=True)


@action(
    cost=STANDARD,
    aim=HELD,
    requires=[maintained],
    choices=[WEAPON, NONLETHAL],
    rolls="the attack, the damage",
)
def strike(holder: Fighter, target: Fighter) -> None:
    """Attack the target's flat-footed General Defense, without Disadvantage: unarmed, or with a natural
    weapon, armor spikes or a light weapon. The damage may be nonlethal."""
    weapon = holder.choose(
        WEAPON, weapons(holder), lambda one: not_ready(holder, one) or too_big_for_a_grapple(holder, one)
    )
    make_attack(holder, target, weapon, flat_footed=True, nonlethal=holder.wishes(NONLETHAL))


def breaks_free(captive: Fighter, holder: Fighter, way: str, bonuses: Sequence[Modifier] = ()) -> bool:
    """Roll an escape in one of the `WAYS_OUT`, against the holder's CMD."""
    defense = []
    if holder.hold_on(captive, CHOKE_HOLD):
        defense.append(Modifier("choke hold", holder.options.choke_hold_defense, "choke_hold_defense"))
    if way == "maneuver":
        return maneuver_check(captive, holder, Maneuver.ESCAPE, bonuses, defense=defense, provokes=False).succeeded
    escaped = skill_check(captive, Skill.ACROBATICS, cmd(holder, Maneuver.ESCAPE, defense), bonuses).succeeded
    captive.table.decide(captive.id, escaped)
    return escaped


@action(
    cost=STANDARD,
    aim=HOLDER,
    requires=[held_by],
    choices=[WAY_OUT, REVERSE],
    despite=[PINNED],
    rolls="the check",
)
def escape(captive: Fighter, holder: Fighter) -> None:
    """Beat your holder's CMD with a maneuver check, or with Acrobatics, on which 1 and 20 are not special.
    One success ends a pin and the hold together. You may become the holder instead of breaking free.
    A failure provokes nothing."""
    if breaks_free(captive, holder, captive.choose(WAY_OUT, WAYS_OUT)):
        holder.let_go(captive, GRAPPLE)
        if captive.wishes(REVERSE):
            captive.take_hold(holder, GRAPPLE)
