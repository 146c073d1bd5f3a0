"""Maneuvers as one roll of a bonus against a defence: what Pathfinder and its descendants share."""
