"""Works out the built-in profile's numbers for new models. Run it after training.

Its pictures, four rows of our own drawings, stay as they are: copies of them in players' profiles are known by them.
"""

from mackenzie_calibration import profiles

if __name__ == "__main__":
    profiles.change(profiles.BUILT_IN, lambda profile: profile)
    for lock in profiles.BUILT_IN.parent.glob(".*.lock"):
        lock.unlink()
