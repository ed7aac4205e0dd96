"""What a reader must install to run a lesson's code."""

import ast
import sys

from leafsum.course.train.run import Run
from leafsum.model.referee import xgboost_version

_PACKAGES = frozendict(sklearn="scikit-learn")  # where a package is not named as its module is
# XGBoost imports these only when asked for a frame or a wrapper, so no cell need name them.
_IMPLIED = frozenset({"pandas", "sklearn"})


def install_command(run: Run) -> str:
    modules = set(_IMPLIED)
    for node in (node for cell in run.cells.values() for node in ast.walk(ast.parse(cell.code))):
        match node:
            case ast.Import(names=names):
                modules |= {alias.name.partition(".")[0] for alias in names}
            case ast.ImportFrom(module=str(module)):
                modules.add(module.partition(".")[0])
    others = modules - sys.stdlib_module_names - {"xgboost", *(file.stem for file in run.inputs)}
    release = ".".join(xgboost_version().split(".")[:2])
    packages = sorted(_PACKAGES.get(module, module) for module in others)
    return f'pip install "xgboost>={release}" {" ".join(packages)}'
