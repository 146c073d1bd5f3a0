"""Finding add-ons: those that installed packages declare, and those that the user names on purpose.

An encounter or a save only ever names an add-on. It never causes code to be loaded from a path.
"""

import runpy
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from os import PathLike
from pathlib import Path

from tussle.core.addons import Addon
from tussle.core.ruleset import Ruleset
from tussle.errors import BadInput
from tussle.rulesets import find_ruleset
from tussle.spelling import one_of, slug

AddonSource = Addon | str | PathLike[str]
"""An add-on, the name of an installed one, or the path of a Python file."""

_GROUP = "tussle.addons"


def installed_addons() -> list[str]:
    from importlib.metadata import entry_points  # slow, and most encounters have no add-on

    return sorted({entry.name for entry in entry_points(group=_GROUP)})


def find_addon(name: str, loaded: Sequence[Addon] = ()) -> Addon:
    """An add-on that the user has `loaded`, or else an installed one."""
    at_hand = {addon.name: addon for addon in loaded}
    name = one_of("add-on", name, [*at_hand, *installed_addons()])
    if name in at_hand:
        return at_hand[name]
    return _installed(name)


@lru_cache(maxsize=32)
def _installed(name: str) -> Addon:
    from importlib.metadata import entry_points

    entry = next(iter(entry_points(group=_GROUP, name=name)))
    addon = _guarded(f"the add-on '{name}'", entry.load)
    if not isinstance(addon, Addon) or addon.name != name:
        raise BadInput(f"the add-on '{name}' is broken: {entry.value} is not an Addon of that name")
    return addon


def load_addons(source: AddonSource) -> list[Addon]:
    """What the user has asked for. A Python file is run, for the add-ons that it defines."""
    if isinstance(source, Addon):
        return [source]
    if (path := Path(source)).suffix != ".py":
        return [find_addon(str(source))]
    if not path.is_file():
        raise BadInput(f"{path}: no such add-on file")
    names = _guarded(f"the add-on {path}", lambda: runpy.run_path(str(path)))
    assert isinstance(names, dict)
    if not (addons := [value for value in names.values() if isinstance(value, Addon)]):
        raise BadInput(f"{path} defines no Addon")
    return addons


def _guarded(what: str, load: Callable[[], object]) -> object:
    try:
        return load()
    except (Exception, SystemExit) as error:
        raise BadInput(f"{what} is broken: {type(error).__name__}: {error}") from None


def assemble(ruleset: str, addons: Iterable[str], loaded: Sequence[Addon] = ()) -> Ruleset:
    """A ruleset with the named add-ons over it, and then any `loaded` ones that were not named."""
    chosen = [find_addon(name, loaded) for name in addons]
    unique = {slug(addon.name): addon for addon in (*chosen, *loaded)}
    return _layered(find_ruleset(ruleset), tuple(unique.values()))


@lru_cache(maxsize=32)
def _layered(ruleset: Ruleset, addons: tuple[Addon, ...]) -> Ruleset:
    for addon in addons:
        try:
            ruleset = addon.over(ruleset)
        except (TypeError, AttributeError) as error:
            raise BadInput(f"the add-on '{addon.name}' is broken: {error}") from None
    return ruleset
