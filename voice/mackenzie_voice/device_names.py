"""Which of PortAudio's many inputs are microphones to a player. They are known by name, since their numbers shift."""

import re
from contextlib import suppress
from typing import Any

DEFAULT = "default"
"""The name of whichever microphone the system prefers."""
Device = dict[str, Any]

_NAMES_EACH_ONCE = "Windows WASAPI"
"""Of Windows's four APIs, MME cuts names, WDM-KS adds what is not plugged in, and two add a copy of the default."""
_NO_MICROPHONE = re.compile(
    r"stereo ?mix|mixage stéréo|mezcla estéreo|what u hear|wave out mix|loopback"  # They record the loudspeakers.
    r"|^(sysdefault|dsnoop|spdif|iec958|lavrate|samplerate|speex|speexrate|upmix|vdownmix)$",  # ALSA's plug-ins.
    re.IGNORECASE,
)


def offered(library: Any) -> list[str]:
    """The names to choose from, the default first. `library` is the sounddevice module."""
    inputs = _inputs(library)
    if len({device.get("hostapi") for device in inputs}) > 1:
        once = [device for device in inputs if library.query_hostapis(device["hostapi"])["name"] == _NAMES_EACH_ONCE]
        inputs = once or inputs
    names = [device["name"] for device in inputs if not _NO_MICROPHONE.search(device["name"])]
    return list(dict.fromkeys([DEFAULT] * len(_default(library)) + names))


def devices_for(written: str, library: Any) -> list[Device]:
    """The microphone with that name, or with that in its name, under each API. One that is not offered is found too."""
    if written.casefold() == DEFAULT:
        return _default(library)
    inputs = _inputs(library)
    for names in (offered(library), [device["name"] for device in inputs]):
        fitting = [name for name in names if name != DEFAULT and written.casefold() in name.casefold()]
        if fitting:
            name = written if written in fitting else fitting[0]
            return [device for device in inputs if device["name"] == name]
    return []


def _inputs(library: Any) -> list[Device]:
    return [device for device in library.query_devices() if device["max_input_channels"] > 0]


def _default(library: Any) -> list[Device]:
    with suppress(library.PortAudioError):
        return [library.query_devices(kind="input")]
    return []
