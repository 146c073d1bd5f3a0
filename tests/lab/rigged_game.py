"""A game so small that what an audit should find follows from arithmetic."""

from tussle.authoring import (
    BASIC_ACTIONS,
    BASIC_CONDITIONS,
    STANDARD,
    STATISTICS,
    BasicCreature,
    BasicEffects,
    Choice,
    Count,
    Difficulty,
    Field,
    Flag,
    Kind,
    Modifier,
    Options,
    Role,
    Ruleset,
    Sheet,
    action,
    in_reach,
    parse_dice,
    roll_against,
)

NASTY = "<script>alert(1)</script>"
DUCK = Choice("duck", Kind.FLAG, "Duck, for 5 more armour?", default="false", reaction=True)


class Duellist(Sheet):
    armour: Count = 11
    holy: Flag = False
    agile: Flag = False


class Rigging(Options):
    smite_works: Flag = Field(True, description=NASTY)
    weak_spot: Count = Field(10, description="A blow needs the armour, and 10 more, less this.")
    least_armour: Count = Field(2, description="Read at every blow, and too low to matter.")
    decoration: Flag = Field(False, description="Nothing reads this.")


def is_holy(attacker, target):
    """You are holy."""
    return None if attacker.sheet.holy else "not holy"


@action(cost=STANDARD, requires=[in_reach], choices=[DUCK], role=Role.STRIKE)
def attack(attacker, target):
    """Reach the armour on a d20, to deal 1."""
    needed = target.sheet.armour + 10 - attacker.options.weak_spot + 5 * (target.sheet.agile and target.wishes(DUCK))
    needed = max(needed, min(attacker.options.least_armour, target.sheet.armour))
    hit = roll_against(attacker, "an attack", parse_dice("1d20"), [], Difficulty("armour", [Modifier("", needed)]))
    attacker.table.decide(attacker.id, hit)
    target.lose_hp(int(hit))


@action(cost=STANDARD, requires=[is_holy])
def smite(attacker, target):
    """Deal 1."""
    target.lose_hp(int(attacker.options.smite_works))


@action(cost=STANDARD)
def dawdle(attacker, target):
    """Waste the turn."""


RULESET = Ruleset(
    name="rigged",
    title="Rigged",
    sheet=Duellist,
    options=Rigging,
    creature=BasicCreature,
    actions=[attack, smite, dawdle, *BASIC_ACTIONS],
    traits=BASIC_CONDITIONS,
    statistics=STATISTICS,
    initiative=lambda creature: 0,
    effects=BasicEffects(defense=lambda one: one.sheet.armour, saves={}),
)
