"""What is said aloud, how briefly, and in which order."""
