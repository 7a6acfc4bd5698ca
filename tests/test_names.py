import ast
from collections import Counter
from pathlib import Path

SOURCES = sorted(Path(__file__).parents[1].glob("*/mackenzie_*/**/*.py"))


def test_no_public_class_name_means_two_things():
    trees = (ast.parse(path.read_text(encoding="utf-8")) for path in SOURCES)
    names = Counter(node.name for tree in trees for node in tree.body if isinstance(node, ast.ClassDef))
    assert len(names) > 100
    assert [name for name, count in names.items() if count > 1 and not name.startswith("_")] == []
