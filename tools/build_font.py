"""Cut the bundled Chinese font from Noto Sans CJK.

    uv run python -m tools.build_font FOLDER    # the one with NotoSansCJK-*.ttc

It keeps the 6,763 characters of GB 2312, its punctuation, and all that the catalogue uses.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTCollection

from rocpr import language

FAMILY = "rocpr zh"  # not Noto's name, which the whole font may have on the same machine


def _characters() -> set[str]:
    rows = [0xA1, 0xA3, *range(0xB0, 0xF8)]
    codes = (bytes([row, place]) for row in rows for place in range(0xA1, 0xFF))
    common = "".join(code.decode("gb2312", "ignore") for code in codes)
    used = (language.FOLDER / "zh.po").read_text(encoding="utf-8")
    return {letter for letter in common + used if not letter.isascii()}


if __name__ == "__main__":
    for weight, file in {"Regular": "zh-normal.otf", "Bold": "zh-bold.otf"}.items():
        fonts = TTCollection(Path(sys.argv[1], f"NotoSansCJK-{weight}.ttc")).fonts
        font = next(f for f in fonts if f["name"].getDebugName(1) == "Noto Sans CJK SC")
        options = subset.Options(
            hinting=False, layout_features=[], name_IDs=[0, 1, 2, 4, 6, 13, 14]
        )
        subsetter = subset.Subsetter(options)
        subsetter.populate(text="".join(_characters()))
        subsetter.subset(font)
        names = {1: FAMILY, 4: f"{FAMILY} {weight}", 6: f"rocprzh-{weight}"}
        for record in font["name"].names:
            record.string = names.get(record.nameID, record.string)
        font["CFF "].cff.fontNames = [names[6]]
        font.recalcTimestamp = False
        font.save(language.FOLDER / file)
