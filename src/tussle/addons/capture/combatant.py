"""What a capture changes about a creature of either host."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Self, cast

from tussle.addons.capture.conditions import CAPTURE
from tussle.addons.capture.defiance import before_an_attack_of_opportunity
from tussle.addons.capture.marching import march, stays_put
from tussle.addons.capture.methods import method_named, methods
from tussle.addons.capture.options import CaptureOptions
from tussle.addons.capture.squares import precarious
from tussle.authoring import Action, Cell, Creature, HoldKind, Space, SrdCreature, Weapon


class Combatant(SrdCreature):
    @property
    def rules(self) -> CaptureOptions:
        """The add-on's part of `options`."""
        return cast("CaptureOptions", self.options)

    @property
    def captives(self) -> list[Self]:
        return [other for other in self.holding if self.hold_on(other, CAPTURE)]

    @property
    def captors(self) -> list[Self]:
        return [other for other in super().holders if other.hold_on(self, CAPTURE)]

    @property
    def holders(self) -> list[Self]:
        """The hosts ask this to learn who restrains it, and a capture restrains nobody."""
        holds = self.table.state.holds
        names = {hold.holder: None for hold in holds if hold.target == self.id and hold.kind != CAPTURE.name}
        return [self.find(name) for name in names]

    def take_hold(self, target: Creature, kind: HoldKind, detail: str = "") -> None:
        if kind is CAPTURE and not detail:  # from a sheet or from `set`, which name no weapon
            ready = (method for method in methods(self) if self.armed_with(method) and method_named(self, method.id))
            detail = next((method.id for method in ready), "")
        super().take_hold(target, kind, detail)

    def holds_with(self, captive: Self) -> str:
        """The id of the weapon or deadly method that made the capture."""
        hold = self.hold_on(captive, CAPTURE)
        assert hold
        return hold.detail

    @property
    def fights_unarmed(self) -> bool:
        """Whether it has Improved Unarmed Strike."""
        return self.has_feat("Improved Unarmed Strike")

    def _spares(self, other: Self) -> bool:
        return self.rules.captive_spares_captor and other in self.captors

    def threatening(self, space: Space) -> list[Weapon]:
        return [] if self.captives else super().threatening(space)

    def threats_at(self, at: Cell) -> list[Self]:
        return [enemy for enemy in super().threats_at(at) if not enemy._spares(self)]

    def opportunity_options(self, provoker: Self) -> Sequence[Weapon | Action]:
        return () if self.captives or self._spares(provoker) else super().opportunity_options(provoker)

    def before_opportunity(self) -> None:
        super().before_opportunity()
        before_an_attack_of_opportunity(self)

    @property
    def companions(self) -> Sequence[Self]:
        return [*super().companions, *(one for one in self.captives if not stays_put(self, one))]

    def set_out(self, path: Sequence[Cell], go: Callable[[], None]) -> None:
        march(self, path, partial(super().set_out, path, go))

    def walk(self, path: Sequence[Cell], how: str) -> None:
        super().walk(path, how)
        for captive in self.captives:
            if any(precarious(self, at) for at in path):  # passing through counts too
                self.let_go(captive, CAPTURE, f"{self} has entered a hazard")
