"""What a game master prepares and keeps: encounters, creatures and parties. See docs/library.md."""
