"""The maneuver: roll for points, then spend them, from a list of wishes or from a menu."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from tussle.core.actions import action
from tussle.core.choices import Choice, Kind
from tussle.core.fields import read_cell
from tussle.core.remarks import Chose
from tussle.errors import Refused
from tussle.rulesets.common.cover import COVER
from tussle.rulesets.common.economy import STANDARD
from tussle.rulesets.elemental_d6 import against_items, forcing, grappling
from tussle.rulesets.elemental_d6.against_items import ITEM
from tussle.rulesets.elemental_d6.attacks import DEFENSE, WITH, choose_attack, roll_scores
from tussle.rulesets.elemental_d6.character import Character
from tussle.rulesets.elemental_d6.conditions import GRAPPLE, PINNED
from tussle.rulesets.elemental_d6.forcing import TOWARD
from tussle.rulesets.elemental_d6.spending import Maneuver, Order, Purchase
from tussle.spelling import counted

PURCHASES = {
    purchase.id: purchase
    for purchase in (
        grappling.maintain,
        grappling.escape,
        forcing.trip,
        forcing.reposition,
        forcing.pull,
        grappling.grab,
        grappling.move,
        grappling.pin,
        against_items.knock_down,
        against_items.knock_away,
        against_items.grab_item,
        against_items.sunder,
        forcing.root,
        forcing.impact,
    )
}
_DONE = "done"
_USUAL_WISHES = "trip,impact:6"

SPEND = Choice(
    "spend",
    Kind.LIST,
    "Buy what?",
    default=f"`{_USUAL_WISHES}`, after `escape` if you are pinned",
    words=(*(name for name, purchase in PURCHASES.items() if not purchase.each), _DONE),
    numbered=tuple(name for name, purchase in PURCHASES.items() if purchase.each),
)


@action(
    cost=STANDARD,
    choices=[WITH, DEFENSE, SPEND, ITEM, TOWARD, COVER],
    despite=[PINNED],
    rolls="the attack, the defence, then any damage in the order bought",
)
def maneuver(attacker: Character, target: Character) -> None:
    """Roll an attack that can pick its target against the defence that the target picks. Each point by which
    you exceed it is yours to spend on the purchases. At a table you spend from a menu after the roll.
    `spend=` states wishes beforehand, bought in order: one that is unaffordable or not yet allowed is passed
    over, and `:N` buys as many as it can, up to N."""
    table, attack = attacker.table, choose_attack(attacker, target)
    if not attack.selective:
        raise Refused(f"{attack.id} cannot pick its target, so it cannot be used for a maneuver")
    ongoing = Maneuver(attacker, target, attack)
    stated = table.stated(attacker.id, SPEND)
    usual = f"escape,{_USUAL_WISHES}" if attacker.has(PINNED) else _USUAL_WISHES
    wishes = _orders(stated or usual)
    _check_beforehand(ongoing, wishes)

    ongoing.earn(*roll_scores(attacker, attack, target))
    table.forecast(lambda: _chances_to_afford(ongoing))
    table.decide(attacker.id, succeeded := ongoing.has(1))
    table.note(lambda: f"{attacker} earns {counted(ongoing.points, 'point')}." if succeeded else "That fails.")
    if succeeded and table.attended and not stated:
        _spend_from_a_menu(ongoing, wishes)
    elif succeeded:
        table.log(Chose(attacker.id, SPEND.name, stated or usual, "given" if stated else "default"))
        _spend_as_wished(ongoing, wishes)
    for held in attacker.holding:
        if grappling.needs_upkeep(attacker, held):
            attacker.let_go(held, GRAPPLE, "it was not maintained")


def _orders(text: str) -> list[Order]:
    entries = (entry.partition(":") for entry in text.split(",") if entry != _DONE)
    return [Order(PURCHASES[name], int(number or 1)) for name, _, number in entries]


def _obstacle(ongoing: Maneuver, purchase: Purchase) -> str | None:
    """Why a purchase is not allowed now, whatever it costs."""
    if ongoing.count("sunder"):
        return "sunder took all the points"
    if ongoing.attacker.has(PINNED) and purchase is not grappling.escape:
        return f"{ongoing.attacker} is pinned and can only try to escape"
    return purchase.obstacle(ongoing)


def _check_beforehand(ongoing: Maneuver, wishes: list[Order]) -> None:
    """Refuse what no roll could make good, while there is still time to."""
    attacker, table = ongoing.attacker, ongoing.attacker.table
    reasons = [_obstacle(ongoing, wish.purchase) for wish in wishes]
    if reasons and all(reasons):
        raise Refused("; ".join(dict.fromkeys(filter(None, reasons))))
    if table.stated(attacker.id, ITEM):
        attacker.choose(ITEM, ongoing.target.held_items)
    repositions = any(wish.purchase is forcing.reposition for wish in wishes)
    to = table.stated(attacker.id, TOWARD)
    if repositions and to and (reason := forcing.not_away(ongoing, read_cell(to))):
        raise Refused(reason)


def _grantable(ongoing: Maneuver, wish: Order) -> Order | None:
    """As much of a wish as can be had now."""
    if _obstacle(ongoing, wish.purchase):
        return None
    if wish.purchase is forcing.impact:
        wish = wish._replace(number=min(wish.number, forcing.impact_left(ongoing)))
    number = ongoing.affordable(wish)
    return wish._replace(number=number) if number else None


def _spend_as_wished(ongoing: Maneuver, wishes: list[Order]) -> None:
    def passed_over(wish: Order) -> None:
        least = wish._replace(number=1)
        ongoing.attacker.table.note(
            lambda: f"{wish} is passed over: {_obstacle(ongoing, wish.purchase) or ongoing.too_dear(least)}."
        )

    for wish in wishes:
        if order := _grantable(ongoing, wish):
            ongoing.buy(order)
        else:
            passed_over(wish)


class _Listed(NamedTuple):
    """A line of the menu."""

    id: str
    label: str


def _spend_from_a_menu(ongoing: Maneuver, usual: list[Order]) -> None:
    attacker = ongoing.attacker

    def objection(answer: _Listed | str) -> str | None:
        match _orders(answer if isinstance(answer, str) else answer.id):
            case [order]:
                if order.purchase is forcing.impact and order.number > forcing.impact_left(ongoing) > 0:
                    return f"impact stops at {attacker.options.most_impact}"
                dear = ongoing.affordable(order) < order.number
                return _obstacle(ongoing, order.purchase) or (ongoing.too_dear(order) if dear else None)
            case orders:
                return "buy one thing at a time" if orders else None

    while ongoing.has(1):
        default = next(filter(None, (_grantable(ongoing, wish) for wish in usual)), _DONE)
        lines: list[_Listed | str] = [*sorted(_menu(ongoing), key=lambda line: line.id != str(default))]
        answer = attacker.choose(SPEND, lines, objection)
        if not (orders := _orders(answer if isinstance(answer, str) else answer.id)):
            return
        ongoing.buy(orders[0])


def _menu(ongoing: Maneuver) -> Iterator[_Listed]:
    points = ongoing.points
    for purchase in PURCHASES.values():
        for number in range(1, 1 + (purchase.most(ongoing) if purchase.most else 1)):
            price = points if purchase is against_items.sunder else purchase.price(ongoing, number)
            what = purchase.description.partition(". ")[0].rstrip(".") if number == 1 else ""
            yield _Listed(str(Order(purchase, number)), f"{price} of {counted(points, 'point')}. {what}".rstrip(". "))
    yield _Listed(_DONE, "Spend no more")


def _chances_to_afford(ongoing: Maneuver) -> dict[str, Fraction]:
    """The chance of having the points for each purchase that is open now, or would be after one other."""
    openers = {"pull": forcing.trip, "impact": forcing.trip, "move": grappling.grab}
    if not grappling.upkeep_due(ongoing):
        openers |= {"move": grappling.maintain, "pin": grappling.maintain}
    by_price: dict[int, list[str]] = {}
    for name, purchase in PURCHASES.items():
        opener = openers.get(name)
        if not _obstacle(ongoing, purchase):
            by_price.setdefault(purchase.price(ongoing, 1), []).append(str(Order(purchase)))
        elif opener and not _obstacle(ongoing, opener) and (name != "pull" or ongoing.attack.ranged):
            price = opener.price(ongoing, 1) + purchase.price(ongoing, 1)
            by_price.setdefault(price, []).append(f"{opener.id} + {Order(purchase)}")
    return {
        f"{counted(price, 'point')}: {', '.join(names)}": ongoing.chance_of(price)
        for price, names in sorted(by_price.items())
    }
