"""Turns a spreadsheet's cells into games."""
