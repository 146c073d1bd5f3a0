"""A fixed cost in AP, for add-ons. The game's own costs depend on the weapon, so its rules pay them themselves."""

from dataclasses import dataclass

from tussle.rulesets.still_human.fighter import Fighter


@dataclass(frozen=True)
class AP:
    points: int

    payable_by = ("ap",)

    def shortfall(self, fighter: Fighter) -> str | None:
        return fighter.cannot_afford(self.points)

    def pay(self, fighter: Fighter) -> None:
        fighter.spend(self.points)

    def __str__(self) -> str:
        return f"{self.points} AP"
