"""Draws dice and cards, and plays a simulated table: for the demo, tests and training."""
