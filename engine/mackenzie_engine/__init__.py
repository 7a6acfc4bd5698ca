"""MacKenzie's rules. Pure: no I/O, clock, randomness or sentences."""
