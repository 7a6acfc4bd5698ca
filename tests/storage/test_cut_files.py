"""A file that ends at a line's end too early is not taken for whole."""

import pytest

from mackenzie_storage.records import Format

BOOK = Format("card book", 1)
RECORDS = [{"card": name} for name in ("RRM 4", "wary t2", "MM 3")]


@pytest.fixture
def path(tmp_path):
    BOOK.save(tmp_path / "book", iter(RECORDS))
    return tmp_path / "book"


@pytest.mark.parametrize("left", [0, 1, 2])
def test_missing_lines_are_damage(path, caplog, left):
    cut = b"".join(path.read_bytes().splitlines(keepends=True)[: 1 + left])
    path.write_bytes(cut)
    assert BOOK.load(path, dict) == RECORDS[:left]
    assert f"{left} of 3 records were recovered" in caplog.text
    assert [copy.read_bytes() for copy in path.parent.glob("book.damaged-*")] == [cut]


def test_appended_records_are_no_damage(path, caplog):
    BOOK.append(path, {"card": "R 1"})
    assert BOOK.load(path, dict) == [*RECORDS, {"card": "R 1"}]
    assert caplog.text == ""


def test_a_file_without_a_count_is_whole(path, caplog):
    path.write_text('{"format": "mackenzie card book", "version": 1}\n{"card": "RRM 4"}\n')
    assert BOOK.load(path, dict) == RECORDS[:1]
    assert caplog.text == ""


def test_a_count_that_is_no_number_costs_no_record(path, caplog):
    path.write_bytes(path.read_bytes().replace(b'"records": 3', b'"records": "x"'))
    assert BOOK.load(path, dict) == RECORDS
    assert "damaged" in caplog.text
