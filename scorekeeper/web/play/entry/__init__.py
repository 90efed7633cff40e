"""Entering a round, and correcting one."""
