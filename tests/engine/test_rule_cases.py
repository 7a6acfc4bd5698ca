"""Turns that were worked out from the rules: a position before, and the keys expected after."""

import json
from collections import Counter
from pathlib import Path

import pytest

CASES = [json.loads(line) for line in Path(__file__).with_name("rule-cases.jsonl").read_text("utf-8").splitlines()]


def comparable(key, value):
    if key == "stock":
        return sorted(value)
    if key == "expedition" and value:
        return value["card"], sorted(value.get("dice", [])), sorted(value.get("other", []))
    if key == "banks":
        return {bank: +Counter(value.get(bank)) for bank in ("travel", "talk")}
    return +Counter(value) if key in ("pool", "placed") else value


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_worked_case(run, tmp_path, case):
    (tmp_path / "position").write_text(json.dumps(case["before"]))
    result = json.loads(run.done("turn", tmp_path / "position"))
    for key, value in case["after"].items():
        assert comparable(key, result[key]) == comparable(key, value), key
