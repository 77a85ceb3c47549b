"""What the site calls each input of a worked example: a label, and a hint."""

from rocpr.language import later

_LETTERS = later("P for a positive and N for a negative.")
_RANKED = later("P for a positive and N for a negative, from the highest score down.")
_EACH_CASE = later("One for each case, in the same order, with commas between them.")
_LIST = later("One or more numbers, with commas between them.")
_FROM_THE_TOP = later("How many cases, counted from the top.")
_EACH_RATING = later("How many got each rating, from the lowest rating up.")

BOXES = {
    "real": (later("Real messages"), ""),
    "spam": (later("Spam messages"), ""),
    "letters": (later("The cases"), _LETTERS),
    "scores": (later("Their scores"), _EACH_CASE),
    "first_thresholds": (later("Thresholds to try"), _LIST),
    "y": (later("True labels"), later("1 for a positive and −1 for a negative.")),
    "model_1": (later("Model 1's scores"), _EACH_CASE),
    "model_2": (later("Model 2's scores"), _EACH_CASE),
    "tied_positives": (later("Small example: the positives' scores"), _LIST),
    "tied_negatives": (later("Small example: the negatives' scores"), _LIST),
    "actual": (later("Actual classes"), later("A name for each case, with commas between them.")),
    "predicted": (later("Predicted classes"), _EACH_CASE),
    "focus": (
        later("The class to look at"),
        later("One of those names. It is the positive class in the last table."),
    ),
    "classes": (later("The classes"), later("Their names, with commas between them.")),
    "truth": (later("Actual classes"), later("A name for each case, with commas between them.")),
    "score_rows": (
        later("Their scores"),
        later("A line for each case, with a score for each class."),
    ),
    "A": (later("Useful pages (A)"), ""),
    "B": (later("Useless pages (B)"), ""),
    "picks": (
        later("The first picks"),
        later(
            "P for a useful page and N for a useless one. The other pages follow in random order."
        ),
    ),
    "balanced_letters": (later("First clinic: the patients"), _RANKED),
    "balanced_flagged": (later("First clinic: predicted positive"), _FROM_THE_TOP),
    "rare_letters": (later("Second clinic: the patients"), _RANKED),
    "rare_flagged": (later("Second clinic: predicted positive"), _FROM_THE_TOP),
    "repeats": (later("Times to count each negative"), _LIST),
    "miss_cost": (later("The cost of a miss (k)"), later("A false alarm costs 1.")),
    "abnormal": (later("Abnormal scans"), _EACH_RATING),
    "normal": (later("Normal scans"), _EACH_RATING),
    "tp": (later("Ill, and tested positive (TP)"), ""),
    "fn": (later("Ill, and tested negative (FN)"), ""),
    "fp": (later("Well, and tested positive (FP)"), ""),
    "tn": (later("Well, and tested negative (TN)"), ""),
}
