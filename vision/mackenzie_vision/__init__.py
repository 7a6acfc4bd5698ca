"""From sources to frames, dice, rolls and cards. Knows no game: colours and faces are any labels."""

import os

# OpenCV reads these once, on import. Its native warnings would land on the screen that Textual draws.
os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
# Without this, Windows takes many seconds to open a camera.
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
