"""The checks that every game passes, for its own tests to run. See docs/new-game.md."""

from tussle.conformance.checks import CHECKS

__all__ = ["CHECKS"]
