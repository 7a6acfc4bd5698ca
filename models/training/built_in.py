"""Makes the built-in profile from our own drawings. Run it after training: `python -m models.training.built_in`."""

import tempfile
from pathlib import Path

from mackenzie_calibration import profiles
from mackenzie_cli.simulated import taught_profile
from mackenzie_simulation.scene import Rig

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder) / "built-in.profile"
        profiles.replace_dice(draft, taught_profile(Rig()).samples)
        profiles.BUILT_IN.write_bytes(draft.read_bytes())
