"""Text to speech, and speech recognition that is limited to a given grammar. It knows nothing of the game."""
