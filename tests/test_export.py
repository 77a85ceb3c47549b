import csv

from PIL import Image
from pytest import approx

from rocpr import Ranking, export, plot, read_table


def test_every_operating_point_reads_back(fawcett, tmp_path):
    table = read_table(export.operating_points(fawcett, tmp_path / "points.csv"))
    assert table["threshold"].tolist() == fawcett.thresholds.tolist()
    assert table["precision"] == approx(fawcett.counts.precision, nan_ok=True)


def test_names_cannot_become_formulas(tmp_path):
    ranking = Ranking(["=1+1", "阴性"], [3, 2], positive="=1+1")
    path = export.operating_points({"@x": ranking, "阳,性": ranking}, tmp_path / "points")
    rows = list(csv.reader(path.read_text("utf-8-sig").splitlines()))
    assert [rows[1][:2], rows[-1][:2]] == [["'@x", "'=1+1"], ["阳,性", "'=1+1"]]


def test_nothing_is_overwritten_unasked(fawcett, tmp_path):
    figure, mine = plot.roc(fawcett).figure, tmp_path / "v1.2.svg"
    mine.write_text("mine")
    png, svg = export.figure(figure, tmp_path / "v1.2")
    assert (png.name, svg.name, mine.read_text()) == ("v1.2-2.png", "v1.2-2.svg", "mine")
    with Image.open(png) as picture:
        assert picture.info["dpi"] == approx((300, 300), abs=0.1)
    export.figure(figure.axes[0], mine, overwrite=True)
    assert "<svg" in mine.read_text()
    assert len(list(tmp_path.iterdir())) == 4
