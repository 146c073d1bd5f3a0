"""Finding stat blocks in text, and cutting each into labelled lines."""
