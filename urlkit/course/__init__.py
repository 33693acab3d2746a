"""What a notebook calls: exercises, questions and the learner's progress."""

from urlkit.course.cases.rules import Rule
from urlkit.course.exercise import Exercise
from urlkit.course.panels.checking import check, hint, solution
from urlkit.course.panels.overview import progress
from urlkit.course.panels.questions import quiz
from urlkit.course.panels.save_and_restore import my_work

__all__ = ["Exercise", "Rule", "check", "hint", "my_work", "progress", "quiz", "solution"]
