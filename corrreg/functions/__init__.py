"""The cell functions: read the cells, call the core, pick the answer."""

from importlib import import_module

from corrreg.functions.declare import FUNCTIONS

# Importing a module declares its functions, in the order that the docs and wizards list them.
for _name in "correlation", "agreement", "regression", "survival", "data":
    import_module(f"{__name__}.{_name}")

__all__ = ["FUNCTIONS"]
