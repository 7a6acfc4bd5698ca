"""Events as sentences, for the eye and for the ear."""
