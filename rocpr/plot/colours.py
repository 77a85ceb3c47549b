"""The course's colours, for adding to its figures. Each means one thing throughout."""

from rocpr.plot.parts.style import AREA, GOLD, GREEN, GREY, INK, NEGATIVE, POSITIVE, PURPLE

__all__ = ["AREA", "GOLD", "GREEN", "GREY", "INK", "NEGATIVE", "POSITIVE", "PURPLE"]
