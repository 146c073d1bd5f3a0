"""How a creature is played when nobody gives its commands: by a written tactic, or by the automatic player."""
