"""Builds, judges and stores what the player teaches: profiles, areas and card books."""
