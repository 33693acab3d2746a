"""Learners who share a course folder. The first has the folder, and each other a subfolder."""

import re
import unicodedata

from urlkit.course.work import store
from urlkit.course.work.store import OTHERS, Place

MAX_NAME = 100


def is_same_name(one: str, other: str) -> bool:
    """
    >>> is_same_name("Ana  Lee", "ana lee"), is_same_name("Ana", "Anna")
    (True, False)
    """
    first, second = (unicodedata.normalize("NFKC", n).casefold().split() for n in (one, other))
    return first == second


def as_file_name(name: str) -> str:
    return re.sub(r"\W+", "-", name).strip("-")[:50]


def learners(place: Place) -> dict[Place, str]:
    """Each learner's place and name. The first may have no name yet."""
    first = Place(place.course)
    others = sorted(store.location(first).parent.glob(f"{OTHERS}/*/"))
    places = [first, *(Place(place.course, f"{OTHERS}/{each.name}") for each in others)]
    return {each: store.load(each).learner for each in places}


def place_for(name: str) -> Place:
    """The place of the learner with this name, which is made if there is none."""
    known = learners(store.place)
    for place, learner in known.items():
        if is_same_name(learner, name):
            return place
    # The number keeps apart names that give one file name, and avoids those that Windows reserves.
    taken = {place.folder.casefold() for place in known}
    numbers = range(len(known) + 1, 2 * len(known) + 2)
    folders = (f"{OTHERS}/{number}-{as_file_name(name)}" for number in numbers)
    place = Place(store.place.course, next(f for f in folders if f.casefold() not in taken))
    store.add("learner", "name", False, name, place)
    return place
