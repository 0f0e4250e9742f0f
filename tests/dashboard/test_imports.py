"""Any page may be the first that a server draws, so the app's modules must load in any order."""

import ast
import graphlib
from pathlib import Path

DASHBOARD = Path(__file__).parents[2] / "dashboard"


def test_no_module_of_the_app_imports_one_that_imports_it():
    paths = {f"{path.parent.name}.{path.stem}": path for path in DASHBOARD.glob("*/*.py")}
    imported = {name: set() for name in paths}
    for name, path in paths.items():
        for node in ast.parse(path.read_text(encoding="utf-8")).body:
            if isinstance(node, ast.ImportFrom):
                imported[name] |= {node.module, *(f"{node.module}.{each.name}" for each in node.names)} & paths.keys()
    order = list(graphlib.TopologicalSorter(imported).static_order())  # raises CycleError
    assert order.index("widgets.groups") < order.index("widgets.concordance")
