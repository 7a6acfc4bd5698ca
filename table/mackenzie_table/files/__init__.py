"""Saves, results, settings, positions, and what the player has taught."""
