"""Sound files."""

import numpy as np
import pytest
import soundfile

from mackenzie_voice.errors import VoiceError
from mackenzie_voice.sounds import RATE, read_sound
from mackenzie_voice.vad import extract_speech


def tone(rate, seconds=1.0):
    return 0.5 * np.sin(2 * np.pi * 440 * np.arange(int(rate * seconds)) / rate)


@pytest.mark.parametrize(
    ("rate", "depth", "channels", "kind"),
    [
        (8000, "PCM_U8", 1, "WAV"),
        (8000, "ULAW", 1, "WAV"),
        (22050, "PCM_16", 2, "WAV"),
        (44100, "PCM_24", 2, "WAVEX"),
        (48000, "FLOAT", 6, "WAVEX"),
        (96000, "PCM_32", 1, "WAV"),
    ],
)
def test_any_usual_wav_file_is_read(tmp_path, rate, depth, channels, kind):
    path = tmp_path / "Flüsse.wav"
    soundfile.write(path, np.stack([tone(rate)] * channels, axis=1), rate, depth, format=kind)
    assert np.abs(read_sound(path) - tone(RATE))[200:-200].max() < 0.03


def test_a_file_written_into_a_pipe_has_no_length(tmp_path):
    soundfile.write(path := tmp_path / "piped.wav", tone(RATE), RATE)
    content = path.read_bytes()
    path.write_bytes(content[:4] + b"\xff" * 4 + content[8:40] + b"\xff" * 4 + content[44:])
    assert len(read_sound(path)) == RATE


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda content: b"", "not a WAV file"),
        (lambda content: b"two rivers" * 100, "not a WAV file"),
        (lambda content: content[:30], "not a WAV file"),
        (lambda content: content[:9000], "cut short"),
        (lambda content: content[:24] + (1).to_bytes(4, "little") + content[28:], "damaged"),
    ],
)
def test_a_broken_file_is_named(tmp_path, spoil, cause):
    soundfile.write(path := tmp_path / "broken.wav", tone(RATE), RATE)
    path.write_bytes(spoil(path.read_bytes()))
    with pytest.raises(VoiceError, match=f"broken.wav.*{cause}"):
        read_sound(path)


def test_an_overlong_file_and_a_missing_one_are_named(tmp_path):
    soundfile.write(tmp_path / "long.wav", np.zeros(61 * 8000), 8000)
    with pytest.raises(VoiceError, match="at most 60 seconds"):
        read_sound(tmp_path / "long.wav")
    with pytest.raises(VoiceError, match="no sound file"):
        read_sound(tmp_path)


@pytest.mark.parametrize("samples", [np.zeros(0), np.zeros(RATE), np.full(RATE, np.nan), np.full(RATE, 1e30)])
def test_nonsense_is_no_speech(tmp_path, samples):
    soundfile.write(tmp_path / "odd.wav", samples, RATE, "FLOAT")
    assert extract_speech(read_sound(tmp_path / "odd.wav")) is None


@pytest.mark.parametrize("kind", ["WAV", "WAVEX", "RF64", "W64", "AIFF", "AU", "CAF", "FLAC", "OGG", "MP3"])
@pytest.mark.parametrize("kept", [0.6, 0.9])
def test_a_file_of_any_kind_that_is_cut_off_is_refused(tmp_path, kind, kept):
    if kind not in soundfile.available_formats():
        pytest.skip(f"this libsndfile cannot write {kind}")
    soundfile.write(path := tmp_path / "card.wav", np.random.default_rng(0).normal(0, 0.1, 9 * RATE), RATE, format=kind)
    assert len(read_sound(path)) == 9 * RATE
    path.write_bytes(path.read_bytes()[: int(kept * path.stat().st_size)])
    with pytest.raises(VoiceError, match=r"card.wav.*(cut short|damaged)"):
        read_sound(path)


def test_a_cut_is_found_behind_a_long_header(tmp_path):
    soundfile.write(path := tmp_path / "tagged.wav", tone(RATE), RATE)
    content, padding = path.read_bytes(), (b"JUNK" + (4).to_bytes(4, "little") + bytes(4)) * 300
    size = (len(content) + len(padding) - 8).to_bytes(4, "little")
    path.write_bytes(content := content[:4] + size + content[8:36] + padding + content[36:])
    assert len(read_sound(path)) == RATE
    path.write_bytes(content[:-9000])
    with pytest.raises(VoiceError, match="cut short"):
        read_sound(path)


@pytest.mark.parametrize("gains", [(1, -1), (1, -0.6), (1, 0), (0, -1), (1, -1, 1, -1), (1, 1, -1, -1)])
def test_channels_in_opposite_phase_do_not_cancel(tmp_path, gains):
    hiss = np.random.default_rng(0).normal(0, 0.001, (3 * RATE, len(gains)))
    soundfile.write(path := tmp_path / "wired.wav", np.outer(tone(RATE, 3), gains) + hiss, RATE)
    gain = np.abs(gains).mean() * np.sign(next(filter(None, gains)))
    assert np.abs(read_sound(path) - gain * tone(RATE, 3)).max() < 0.01
