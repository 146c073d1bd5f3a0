"""What the games of the d20 family share. Nothing here asks which of them is running."""
