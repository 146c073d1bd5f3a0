"""The games that ship with Tussle. Each is found by its entry point, as any other is."""
