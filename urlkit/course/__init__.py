"""What a notebook calls: exercises, questions and the learner's progress."""

from urlkit.course.checking import check, hint, solution
from urlkit.course.exercise import Exercise
from urlkit.course.overview import progress
from urlkit.course.quizzing import quiz
from urlkit.course.saving import my_work

__all__ = ["Exercise", "check", "hint", "my_work", "progress", "quiz", "solution"]
