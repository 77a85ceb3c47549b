"""The explorers to time. This module is imported by the notebook's kernel."""

import ipywidgets
import matplotlib.pyplot as plt
import numpy as np

from rocpr import Ranking
from rocpr.explore import Explorer


def ranking(rows: int) -> Ranking:
    labels = np.arange(rows) % 2
    return Ranking(labels, np.random.default_rng(0).normal(size=rows) + labels)


def with_interact(explorer: Explorer) -> None:
    """The same panels at the same resolution, drawn the usual way: a new figure for each move."""
    *_, slider = explorer.controls.values()
    slider.unobserve(explorer.changed, "value")

    def draw(threshold: int) -> None:
        size, dpi = explorer.figure.get_size_inches(), explorer.figure.dpi
        scene = explorer.draw(plt.figure(figsize=tuple(size), dpi=dpi, layout="constrained"))
        print(scene.move())
        plt.show()

    ipywidgets.interact(draw, threshold=slider)
