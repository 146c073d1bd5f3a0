"""Who holds whom hostage, and with what."""

from typing import NamedTuple

from tussle.authoring import HoldKind, SrdCreature

_CAPTURE = HoldKind("capture", "")  # holds go by name; the whole declaration needs this module


class Threat(NamedTuple):
    """The weapon or deadly method that made a capture."""

    method: str


def captives_of(captor: SrdCreature) -> list[SrdCreature]:
    return [other for other in captor.holding if captor.hold_on(other, _CAPTURE)]


def captors_of(captive: SrdCreature) -> list[SrdCreature]:
    return [
        captive.find(hold.holder)
        for hold in captive.table.state.holds
        if (hold.target, hold.kind) == (captive.id, _CAPTURE.name)
    ]


def held_with(captor: SrdCreature, captive: SrdCreature) -> str:
    threat = (hold := captor.hold_on(captive, _CAPTURE)) and hold.read(Threat)
    return threat.method if threat else ""


def threaten(captor: SrdCreature, captive: SrdCreature, method: str) -> None:
    captor.take_hold(captive, _CAPTURE, method)
    captor.keep_with_hold(captive, _CAPTURE, Threat(method))
