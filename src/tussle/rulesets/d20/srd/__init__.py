"""What 3.5 and Pathfinder share: Armor Class, criticals, saves, threatened squares and dying."""
