"""Shalewind's rules for taking hostages, over 3.5 or Pathfinder."""

from importlib.resources import files

from tussle.addons.capture import attempt, defiance, holding, killing, marching
from tussle.addons.capture.combatant import Combatant
from tussle.addons.capture.conditions import CAPTURE, CONDITIONS
from tussle.addons.capture.options import CaptureOptions
from tussle.authoring import Addon

ADDON = Addon(
    name="capture",
    title="Capture",
    fits=("d35", "pf1"),
    about=(files(__name__) / "about.md").read_text(encoding="utf-8"),
    actions=(
        attempt.capture,
        holding.maintain_capture,
        holding.release,
        defiance.obey,
        killing.coup_de_grace,
        killing.deathblow,
    ),
    conditions=CONDITIONS,
    holds=(CAPTURE,),
    options=CaptureOptions,
    keys=(defiance.ORDERED, defiance.STRIKE, marching.LEAVE),
    creature=Combatant,
    before_action=(defiance.DEFIANCE,),
    after_action=(attempt.note_a_disarm,),
    on_turn_end=(attempt.forget_a_disarm,),
)
