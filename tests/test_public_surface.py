import typer

from tests import surface
from tussle.cli.app import app_for


def test_nothing_that_was_released_is_missing():
    now = surface.current()
    missing = {subject: names - now.get(subject, set()) for subject, names in surface.pinned().items()}
    assert not {subject: names for subject, names in missing.items() if names}


def test_each_command_is_found_without_the_others():
    everything = typer.main.get_command(app_for()).commands
    for name in everything:
        assert {name} <= set(typer.main.get_command(app_for(name)).commands) < set(everything)
