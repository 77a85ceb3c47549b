"""Review."""

from rocpr.exercises._kinds import ByHand, Exercise

EXERCISES: dict[str, Exercise] = {
    "alarm_report": ByHand(
        "TP 45, FN 5, FP 5, TN 45; in use, 1 payment in 200 is fraud",
        0.9 / (0.9 + 0.1 * 199),
        {
            "That is the precision in the trial, where half of the payments were fraud.": 0.9,
            "That is the share of all payments that are flagged. How many of those are fraud?": (
                0.9 + 0.1 * 199
            )
            / 200,
            "That is the share of flags that are false. Give the share that are fraud.": 1
            - 0.9 / (0.9 + 0.1 * 199),
        },
    ),
    "leaf_report": ByHand(
        "rows 890 5 5, 30 28 2, 32 0 8",
        (890 / 900 + 28 / 60 + 8 / 40) / 3,
        {
            "That weights each class by its size, which gives the accuracy again.": 0.926,
            "That is the macro precision. Recall divides by each row's total.": (
                890 / 952 + 28 / 33 + 8 / 15
            )
            / 3,
            "That leaves out the healthy leaves. Average all three classes.": (28 / 60 + 8 / 40)
            / 2,
        },
    ),
    "marker_report": ByHand(
        "the winning marker's ranking of new people is NPPNPNPN",
        9 / 16,
        {
            "That is the number of pairs in the right order. Divide by the number of pairs.": 9,
            "That divides by the number of people. Divide by positives × negatives.": 9 / 8,
            "Those are the pairs in the wrong order. Count the Ns after each P.": 7 / 16,
            "That is what guessing earns, or the share of Ps. Count the Ns after each P.": 0.5,
            "That is the first study's AUC. Work it out for the eight new people.": 0.9,
            "That is the average precision. The AUC is the share of pairs in the right order.": (
                1 / 2 + 2 / 3 + 3 / 5 + 4 / 7
            )
            / 4,
        },
    ),
}
