"""What words that the player says mean for the game."""
