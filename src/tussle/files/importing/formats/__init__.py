"""Spreadsheets, and the files of other programs."""
