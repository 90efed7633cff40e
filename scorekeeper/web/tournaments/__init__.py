"""Tournaments: the organiser's pages, the tables' cards and the hall's screen."""
