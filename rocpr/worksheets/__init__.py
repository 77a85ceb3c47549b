"""Problems with fresh numbers: on paper with a key, or for a learning platform to mark."""

from rocpr.worksheets._bank import QuestionBank, lesson_questions, question_bank
from rocpr.worksheets._class_set import ClassSet, class_set
from rocpr.worksheets._seeds import kept_seed
from rocpr.worksheets._sheet import TOPICS, Worksheet, make

__all__ = [
    "TOPICS",
    "ClassSet",
    "QuestionBank",
    "Worksheet",
    "class_set",
    "kept_seed",
    "lesson_questions",
    "make",
    "question_bank",
]
