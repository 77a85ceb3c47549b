"""Messages that several exercises share."""

from rocpr.language import later

PERCENTAGE = later(
    "That is 100 times too large. If it is a percentage, give a fraction: 0.25, not 25."
)
WRONG_ORDER = later("Those are the right values, in the wrong order.")
A_SET = later(
    "That is a set, which keeps no order and drops repeats. Give the form that is asked for."
)

AT_THE_THRESHOLD = later("A score equal to the threshold is predicted positive.")
STRICT = later("A score equal to the threshold is predicted positive, so use >=, not >.")
FP_FN_SWAPPED = later("FP and FN are swapped. FN is a missed positive, and FP is a false alarm.")
PRECISION_FOR_RECALL = later("That is precision. Recall divides by all the actual positives.")
RECALL_FOR_PRECISION = later("That is recall. Precision divides by the predicted positives.")
NO_ORIGIN = later(
    "The origin is missing. Every ROC curve starts at (0, 0), where nothing is predicted positive."
)
AXES_SWAPPED = later("The axes are swapped. FPR comes first, then TPR.")
TRAPEZOIDS = later(
    "That is the trapezoid area. AP uses steps: the precision reached at each positive."
)
