"""Everything that the game says, in sentences that can be translated."""
