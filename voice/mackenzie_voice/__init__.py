"""The speaker. It knows no game."""
