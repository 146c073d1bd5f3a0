"""Building small encounters, and asking exact questions about them."""

from fractions import Fraction

import pytest

import tussle


class Who:
    """One combatant of a STATE. `"prone" in who` tests a condition."""

    def __init__(self, entry, starting_hp):
        self.__dict__.update(entry)
        self.at = tuple(entry["at"])
        self.x, self.y = self.at
        self.damage = starting_hp - entry["hp"]
        self.in_hand = [name for name, item in entry["items"].items() if item["hands"]]

    def __contains__(self, condition):
        return condition in self.conditions


class Position:
    """A STATE, with each combatant as an attribute."""

    def __init__(self, state, start):
        self.round, self.turn = state["round"], state["turn"]
        self.ground = {item["id"]: tuple(item["at"]) for item in state["ground"]}
        for name, entry in state["combatants"].items():
            setattr(self, name, Who(entry, start["combatants"][name]["hp"]))


class Arena:
    """An encounter. Calling it gives a variation: `arena(foe={"dex": 6}, options={...}, map={...})`.

    A new name adds a combatant, and `None` takes one out.
    """

    def __init__(self, ruleset, combatants, **settings):
        self.combatants = combatants
        self.settings = {"ruleset": ruleset, "map": {"width": 14, "height": 9}, **settings}

    def __call__(self, **changes):
        settings, combatants = dict(self.settings), dict(self.combatants)
        for key, change in changes.items():
            where = settings if key in ("ruleset", "addons", "options", "map") else combatants
            where[key] = {**(where.get(key) or {}), **change} if isinstance(change, dict) else change
        return Arena(combatants={name: sheet for name, sheet in combatants.items() if sheet}, **settings)

    @property
    def encounter(self):
        return {**self.settings, "combatants": [{"id": name, **sheet} for name, sheet in self.combatants.items()]}

    def fight(self, seed=0):
        return tussle.load(self.encounter, seed=seed)

    def odds(self, commands):
        return tussle.odds(self.encounter, commands)

    def mean(self, commands, number):
        odds = self.odds(commands)
        return odds.mean(lambda state: number(Position(state, odds.before)))

    def chance(self, commands, event):
        return self.mean(commands, lambda position: bool(event(position)))

    def spread(self, commands, reading):
        """The chance of each value that `reading` takes."""
        odds, spread = self.odds(commands), {}
        for outcome in odds.outcomes:
            value = reading(Position(outcome.state, odds.before))
            spread[value] = spread.get(value, 0) + outcome.probability
        return spread

    def success(self, commands):
        """The chance that the last command succeeds."""
        return self.odds(commands).commands[-1].success

    def after(self, commands):
        """The one position that some commands lead to, when all of their dice are given."""
        odds = self.odds(commands)
        assert not any(command.skipped for command in odds.commands)
        (outcome,) = odds.outcomes
        return Position(outcome.state, odds.before)

    def refusal(self, commands):
        """Why the last command, and no earlier one, is refused."""
        *earlier, last = commands.split(";")
        fight = self.fight()
        fight.run(";".join(earlier))
        with pytest.raises(tussle.Refused) as refused:
            fight.run(last)
        return str(refused.value)


def in_20(faces):
    return Fraction(faces, 20)
