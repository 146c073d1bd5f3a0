"""What every game shares: space, items, holds, durations, turn order, and the table that rules play at."""
