"""A running fight: its commands, its menu, its odds and its history."""
