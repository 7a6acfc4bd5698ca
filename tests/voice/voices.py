"""Synthetic voices, for the benchmarks and tests of listening. Piper's need `pip install piper-tts`."""

import io
import os
import subprocess
import tempfile
import wave
import zlib
from functools import cache
from pathlib import Path
from typing import Any

from mackenzie_voice.sounds import Samples, read_sound

_PIPER = {
    "ljspeech": "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx",
    "john": "en/en_US/john/medium/en_US-john-medium.onnx",
    "cori": "en/en_GB/cori/high/en_GB-cori-high.onnx",
}
TUNING = ("piper:ljspeech", "flite:rms", "flite:kal16", "flite:awb", "espeak:en-us")
"""The thresholds and the prompts were chosen with these."""
REPORTING = ("piper:john", "piper:cori", "flite:slt", "espeak:en-gb+f3")
GERMAN_TUNING, GERMAN_REPORTING = ("espeak:de", "espeak:de+f2", "espeak:de+m3"), ("espeak:de+f3", "espeak:de+m2")
_BUILD = Path(__file__).parents[2] / "build" / "voices"


def spoken(text: str, voice: str) -> Samples:
    """Kept on disk: Piper is slow, and never says a thing the same way twice."""
    kept = Path(os.environ.get("MACKENZIE_VOICES") or _BUILD)
    path = kept / f"{voice.replace(':', '-')}-{zlib.crc32(text.encode()):08x}.wav"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(_synthesised(text, *voice.split(":")))
    return read_sound(path)


def _synthesised(text: str, maker: str, name: str) -> bytes:
    if maker == "piper":
        content = io.BytesIO()
        with wave.open(content, "wb") as file:
            _piper(name).synthesize_wav(text, file)
        return content.getvalue()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "said.wav"
        flite = ["flite", "-voice", name, "-t", text, "-o", str(path)]
        espeak = ["espeak-ng", "-v", name, "-s", "150", "-w", str(path), text]
        subprocess.run(flite if maker == "flite" else espeak, check=True)
        return path.read_bytes()


@cache
def _piper(name: str) -> Any:
    from huggingface_hub import hf_hub_download
    from piper import PiperVoice

    hf_hub_download("rhasspy/piper-voices", _PIPER[name] + ".json")
    return PiperVoice.load(hf_hub_download("rhasspy/piper-voices", _PIPER[name]))
