"""Parts that unrelated games have in common. A ruleset takes those that it wants."""
