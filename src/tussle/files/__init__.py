"""Reading what people keep in files."""
