import argparse
import os
import platform
from importlib.metadata import version

from tools.benchmark import browser, files, metrics, site

PARTS = {
    "areas": metrics.areas,
    "shapes": metrics.other_shapes,
    "intervals": metrics.intervals,
    "files": files.tables,
    "progress": files.progress,
    "sliders": browser.sliders,
    "pages": site.pages,
    "python": site.python,
}
PACKAGES = ("numpy", "matplotlib", "jupyterlab", "scikit-learn", "scors", "rapidstats", "polars-ds")

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tools.benchmark")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    chosen = parser.parse_args().only
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    print(", ".join(f"{name} {version(name)}" for name in PACKAGES))
    for part in chosen:
        header, *rows = PARTS[part]()
        print(f"\n{part}\n")
        for row in (header, ["---"] * len(header), *rows):
            print(f"| {' | '.join(row)} |")
