import matplotlib
import matplotlib.pyplot as plt
import pytest
from hypothesis import settings

from rocpr import Ranking

matplotlib.use("agg")
settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


@pytest.fixture
def fawcett():
    """Fawcett (2006), An introduction to ROC analysis, Figure 3."""
    scores = [0.9, 0.8, 0.7, 0.6, 0.55, 0.54, 0.53, 0.52, 0.51, 0.505]
    scores += [0.4, 0.39, 0.38, 0.37, 0.36, 0.35, 0.34, 0.33, 0.3, 0.1]
    return Ranking([letter == "P" for letter in "PPNPPPNNPNPNPNNNPNPN"], scores)
