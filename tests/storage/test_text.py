"""Short texts say little about their encoding, and must still be read as they were written."""

import io

import pytest

from mackenzie_cli.piped_lines import read_lines
from mackenzie_storage.text import decode

TEXTS = '{"camera": "Büro"}', '{"profile": "Ölü€"}', "„Würfel“ – März\nimage,x\ncafé.jpg,1\n", "{}"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_a_short_file_is_read_in_each_encoding(encoding):
    assert tuple(decode(text.encode(encoding)) for text in TEXTS) == TEXTS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le"])
def test_other_scripts_are_kept(encoding):
    text = "image,x\nкубик.jpg,1\n骰子.jpg,2\n"
    assert decode(text.encode(encoding)) == text


def test_bytes_of_no_encoding_cost_only_their_own_line():
    first, _damaged, last = decode(b'{"a": 1}\n\x81\x90\xff\x00\n{"b": 22}').split("\n")
    assert (first, last) == ('{"a": 1}', '{"b": 22}')


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "cp850"])
def test_a_piped_line_with_one_umlaut(encoding):
    lines = ["grün\n", "Säugetier\n", "zwölf\n", "Fuß\n", "\n", "zurück"]
    assert list(read_lines(io.BufferedReader(io.BytesIO("".join(lines).encode(encoding))))) == lines
