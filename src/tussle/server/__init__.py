"""The HTTP API, and the browser table that uses it. It holds no rules."""
