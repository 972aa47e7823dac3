"""The command line of a package whose modules each have a `run()`."""

import argparse
import importlib
import pkgutil
import platform


def run_named(package, noun):
    modules = {
        found.name: importlib.import_module(f"{package.__name__}.{found.name}")
        for found in pkgutil.iter_modules(package.__path__)
        if not found.name.startswith("_")
    }
    known = {name: module.run for name, module in modules.items() if hasattr(module, "run")}
    parser = argparse.ArgumentParser(prog=f"python -m {package.__name__}")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of: {', '.join(known)}")
    usual = [name for name in known if not getattr(modules[name], "ONLY_WHEN_NAMED", False)]
    names = parser.parse_args().names or usual
    for name in names:
        if name not in known:
            parser.error(f"there is no {noun} {name!r}; choose from {', '.join(known)}")
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
    for name in names:
        print(f"\n{name}", flush=True)
        known[name]()
