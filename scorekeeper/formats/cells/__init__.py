"""Turns a file into cells, and reads the numbers, dates and headings in them."""
