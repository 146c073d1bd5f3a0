"""The routes under /api. Other programs rely on them, so they only ever grow."""
