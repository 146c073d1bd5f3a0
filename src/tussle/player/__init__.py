"""The automatic player. It knows no game by name: it finds out what each action does by trying it."""
