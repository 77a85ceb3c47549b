"""From a table to a report: the cases, then the numbers, then the words, then a page."""

from rocpr.reporting._cases import Cases, cases_of
from rocpr.reporting._report import Report, report
from rocpr.reporting._threshold import check_goals

__all__ = ["Cases", "Report", "cases_of", "check_goals", "report"]
