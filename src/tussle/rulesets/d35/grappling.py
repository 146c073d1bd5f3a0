"""Starting a grapple, pinning, and getting out of either."""

from tussle.core.actions import Aim, Role, action, why_not
from tussle.core.choices import Choice, Kind
from tussle.core.forcing import safe_beside
from tussle.core.grid import Cell, Space, spell_cell
from tussle.core.movement import along
from tussle.errors import Evident
from tussle.rulesets.common.cover import COVER
from tussle.rulesets.common.economy import FREE, STANDARD
from tussle.rulesets.d20.attacks import COUNTER, roll_to_hit
from tussle.rulesets.d20.conditions import IMMOBILIZED
from tussle.rulesets.d20.hooks import has_grappled
from tussle.rulesets.d20.moving import CHARGE
from tussle.rulesets.d20.provoking import walk_past_enemies
from tussle.rulesets.d20.srd.attack_cost import ATTACK
from tussle.rulesets.d20.srd.attacking import open_attack
from tussle.rulesets.d20.srd.bodies import open_to
from tussle.rulesets.d20.srd.damage import deal_damage
from tussle.rulesets.d20.srd.hooks import escapes_freely
from tussle.rulesets.d20.srd.insides import container_of, get_out
from tussle.rulesets.d35.contests import AN_ATTACK_OR_A_CHARGE, give_an_opening, outwrestles, settled
from tussle.rulesets.d35.creature import D35Creature
from tussle.rulesets.d35.holds import GRAPPLE, GRAPPLED, PIN, PINNED, part
from tussle.rulesets.d35.weapons import cannot_grab

_ESCAPE_ARTIST = "escape-artist"

OPPONENT = Aim("TARGET", lambda actor: actor.grappling)
# An escape is from all of them at once, so any one will do as its target.
_CAPTOR = Aim("HOLDER", lambda actor: (actor.pinners or actor.grappling or actor.holders)[:1])

WAY_OUT = Choice(
    "with", Kind.WORD, "Escape how?", default="grapple", words=("grapple", _ESCAPE_ARTIST), asked=False, listed=True
)
EXIT = Choice("to", Kind.CELL, "Come out where?", default="the nearest open space that is no hazard")
HOLD_ON = Choice("hold-on", Kind.FLAG, "Resist?", default="true, unless it is an ally", reaction=True)


def not_grappling(actor: D35Creature, *_: D35Creature) -> str | None:
    """You are not in a grapple."""
    return f"{actor} is in a grapple" if actor.has(GRAPPLED) else None


def grappling_it(actor: D35Creature, target: D35Creature) -> str | None:
    """You are grappling the target, whichever of you started it."""
    return None if target in actor.grappling else Evident(f"{actor} is not grappling {target}")


def not_pinning(actor: D35Creature, *_: D35Creature) -> str | None:
    """You are not pinning anybody."""
    return Evident(f"{actor} is busy pinning {actor.pinning[0]}") if actor.pinning else None


def room_for_one_more(attacker: D35Creature, target: D35Creature) -> str | None:
    """With you, at most four grapple the target. A smaller one counts half, a larger 2, and a much larger 4."""
    larger_by = (one.sheet.size - target.sheet.size for one in (attacker, *target.grappling))
    halves = sum(2 << min(sizes, 2) if sizes >= 0 else 1 for sizes in larger_by)
    if target.grappling and halves > 2 * attacker.options.most_grapplers:
        return Evident(f"too many are grappling {target} already")
    return None


def resisting(actor: D35Creature, others: list[D35Creature]) -> list[D35Creature]:
    """Those who try to stop the actor."""
    return [one for one in others if not one.out_of_action and one.wishes(HOLD_ON, by_default=one.side != actor.side)]


@action(
    cost=AN_ATTACK_OR_A_CHARGE,
    requires=(open_to("grapple"), not_grappling, room_for_one_more),
    choices=[CHARGE, COUNTER, COVER],
    rolls="any attack of opportunity, the touch attack, your check, the target's, the damage, others' attacks",
)
def grapple(attacker: D35Creature, target: D35Creature) -> None:
    """This provokes, and fails if you are hurt. Make a touch attack, then opposed grapple checks, which you cannot
    win against a target two sizes larger. Win, and you are both grappled, it takes your unarmed damage, and you
    move into its space, which provokes from others. If you cannot, you let go. Joining a grapple takes only the
    opposed checks."""
    hands, charging = open_attack(attacker, target, cannot_grab)
    grabbed = bool(target.grappling)
    if not grabbed:
        give_an_opening(attacker, target, "grapple", spoiled_by_damage=True)
        grabbed = roll_to_hit(attacker, target, hands, [charging], touch=True).hit
    if too_big := target.sheet.size > attacker.sheet.size + 1:
        attacker.table.note(Evident(f"{target} is too big for {attacker} to hold."))
    if not settled(attacker, grabbed and not too_big and outwrestles(attacker, [target])):
        return
    attacker.take_hold(target, GRAPPLE)
    deal_damage(attacker, target, hands, nonlethal=not attacker.sheet.monk)
    has_grappled(attacker, target, "")
    if attacker.at == target.at:
        return
    if path := _way_in(attacker, target):
        walk_past_enemies(attacker, path, f"closes with {target}", sparing=[target])
    else:
        attacker.let_go(target, GRAPPLE, f"{attacker} cannot move into {target}'s space")


def _way_in(attacker: D35Creature, target: D35Creature) -> list[Cell]:
    """The shortest clear line to a position that overlaps the target, and as much of it as can be."""
    if attacker.has(IMMOBILIZED):
        return []
    grid, (column, row) = attacker.grid, target.at
    offsets = range(1 - attacker.span, target.span)
    inside = set(grid.cells(target.space))

    def rank(at: Cell) -> tuple[int, float]:
        return -len(inside.intersection(grid.cells(Space(at, attacker.span)))), grid.crow_flight(attacker.at, at)

    for at in sorted(((column + x, row + y) for y in offsets for x in offsets), key=rank):
        line = list(grid.line(attacker.at, at))
        if along(attacker, line, ignoring=target.crowd) == line:
            return line or [at]
    return []


def pins_nobody_else(actor: D35Creature, target: D35Creature) -> str | None:
    """You are not pinning anybody else."""
    return None if target in actor.pinning else why_not(not_pinning, actor)


@action(
    cost=ATTACK,
    aim=OPPONENT,
    requires=[grappling_it, open_to("grapple"), pins_nobody_else],
    rolls="your check, the target's",
)
def pin(actor: D35Creature, target: D35Creature) -> None:
    """Win opposed grapple checks to pin the target for one round. While you pin it, you cannot draw or use a
    weapon, escape, pin another or break another's pin."""
    if settled(actor, outwrestles(actor, [target])):
        has_grappled(actor, target, "pin")
        actor.let_go(target, PIN, "it is taken afresh")
        actor.take_hold(target, PIN)


def pins_another(actor: D35Creature, target: D35Creature) -> str | None:
    """The target is pinning somebody."""
    return None if target.pinning else Evident(f"{target} is pinning nobody")


@action(cost=ATTACK, aim=OPPONENT, requires=[grappling_it, pins_another, not_pinning], rolls="your check, the target's")
def break_pin(actor: D35Creature, target: D35Creature) -> None:
    """Win opposed grapple checks to end the target's pin on somebody else, who is still grappling."""
    if settled(actor, outwrestles(actor, [target])):
        for pinned in target.pinning:
            target.let_go(pinned, PIN, f"{actor} breaks it")


def in_its_grip(actor: D35Creature, target: D35Creature) -> str | None:
    """You are grappling the target, or are inside it."""
    return None if container_of(actor) is target else why_not(grappling_it, actor, target)


def _gets_away(actor: D35Creature, opponents: list[D35Creature], skill: str) -> bool:
    return settled(
        actor, escapes_freely(actor) or outwrestles(actor, resisting(actor, opponents), skill=skill, purpose="escape")
    )


@action(
    cost="an attack; with Escape Artist, a standard action",
    aim=_CAPTOR,
    requires=[in_its_grip, not_pinning],
    choices=[WAY_OUT, EXIT, HOLD_ON],
    despite=[PINNED],
    rolls="your check, then each opponent's until one wins",
    role=Role.RECOVERY,
)
def escape(actor: D35Creature, holder: D35Creature) -> None:
    """Make a grapple check, or an Escape Artist check. If you are pinned and beat your pinner, you are only
    grappled. Otherwise you must beat all who grapple you, and then you move to a space beside them."""
    skill = _ESCAPE_ARTIST if actor.choose(WAY_OUT, WAY_OUT.words) == _ESCAPE_ARTIST else ""
    (STANDARD if skill else ATTACK).pay(actor)
    if container_of(actor) is holder:
        if _gets_away(actor, [holder], skill):
            get_out(actor, holder)
        return
    pinners, opponents = actor.pinners, actor.grappling
    if not pinners:
        actor.table.rehearse(lambda: _come_out(actor, opponents[0]))  # refuse a bad `to=` before anybody is asked
    if not _gets_away(actor, pinners or opponents, skill):
        return
    if pinners:
        for pinner in pinners:
            pinner.let_go(actor, PIN, f"{actor} escapes")
        return
    _come_out(actor, opponents[0])
    for opponent in opponents:
        part(actor, opponent, f"{actor} escapes")


def _come_out(actor: D35Creature, opponent: D35Creature) -> None:
    if actor.table.scene.mapped and (spaces := safe_beside(actor, opponent, near=actor.at)):
        to = actor.choose(EXIT, spaces, lambda at: None if at in spaces else f"{spell_cell(at)} is not an open space")
        actor.move_to(to, "breaks away")


def in_control(actor: D35Creature, target: D35Creature) -> str | None:
    """You pin the target, or you are grappling it and it cannot act."""
    if reason := why_not(grappling_it, actor, target):
        return reason
    started_it = actor.options.holder_may_release and actor.hold_on(target, GRAPPLE)
    if started_it or target in actor.pinning or target.out_of_action:
        return None
    return Evident(f"{target} is grappling {actor} too, so {actor} must pin it or escape")


@action(cost=FREE, aim=OPPONENT, requires=[in_control], role=Role.UPKEEP)
def release(actor: D35Creature, target: D35Creature) -> None:
    """Let the target go, so that neither of you is grappling the other."""
    part(actor, target, f"{actor} lets go")
