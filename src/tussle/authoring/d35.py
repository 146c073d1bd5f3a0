"""The opposed rolls of `d35`."""

from tussle.rulesets.d35.contests import outwrestles, shoves, topples

__all__ = ["outwrestles", "shoves", "topples"]
