"""From the labelled lines of a stat block to a combatant."""
