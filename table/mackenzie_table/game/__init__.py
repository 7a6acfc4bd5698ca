"""The game as a value: its entries, its phase, what is allowed now, and typed lines. Pure, and without a language."""
