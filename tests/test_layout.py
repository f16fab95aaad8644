"""The tree stays easy to find one's way in. import-linter holds its layers."""

import ast
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parents[1]
PACKAGES = ("daifugo", "net", "cli")


def files_under(*folders):
    paths = (path for folder in folders for path in (ROOT / folder).rglob("*"))
    return [path for path in paths if path.is_file() and "__pycache__" not in path.parts]


def type_names(path):
    for node in ast.parse(path.read_text(encoding="utf-8")).body:
        if isinstance(node, ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign) and isinstance(target := node.targets[0], ast.Name):
            is_alias = target.id[0].isupper() and not target.id.isupper()
            if is_alias and not ast.unparse(node.value).startswith("TypeVar("):
                yield target.id


def test_each_type_name_has_one_meaning():
    homes = defaultdict(list)
    for path in files_under(*PACKAGES):
        for name in type_names(path) if path.suffix == ".py" else ():
            homes[name.lstrip("_")].append(path.relative_to(ROOT).as_posix())
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}
