"""What the dice and cards before the camera mean for the game."""
