import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.grading.fakes.blackboard import Blackboard
from tests.grading.fakes.canvas import Canvas
from tests.grading.fakes.teacher import downloaded, saved
from tests.strategies import glued
from urlkit.errors import CourseError
from urlkit.grading import LAYOUTS

AT, LATER = "_attempt_2027-01-01-10-00-00", "_attempt_2027-01-02-09-00-00"
DOWNLOADS = {
    "canvas": {
        "李雷 (1)": ["李雷_1_10_hw.ipynb", "李雷_1_10_hw.html"],
        "李雷 (2)": ["李雷_2_11_hw_3_4_x.ipynb"],
        "de_la_cruz (3)": ["de_la_cruz_LATE_3_9_hw.ipynb", "de_la_cruz_LATE_3_12_hw-1.ipynb"],
        "anon_aB3x": ["LATE_anon_aB3x_13_work.json"],
        "typed (5)": ["typed_5_text.html"],
        "zipper (6)": ["zipper_6_14_mine.zip/mine/hw.ipynb"],
        "शर्माप्रिया (7)": ["शर्माप्रिया_7_15_hw.ipynb"],
        "สมศักดิ์ (8)": ["สมศักดิ์_8_16_hw_2026_10_01.ipynb"],
        "2023001 (9)": ["2023001_9_17_hw.ipynb"],
    },
    "moodle": {
        "Zoë Ex (1)": [
            "Zoë Ex_1_assignsubmission_file_/hw_1_2_x.ipynb",
            "Zoë Ex_1_assignsubmission_onlinetext_/onlinetext.html",
        ],
        "Zoë Ex (2)": ["Zoë Ex_2_assignsubmission_file/sub/hw.json"],
        "محمد (3)": ["محمد_3_assignsubmission_file_hw.txt"],
        "Default group": ["Default group_assignsubmission_file/hw.ipynb"],
    },
    "blackboard": {
        "a_b": [f"HW_1_a_b{AT}_z.ipynb", f"HW_1_a_b{AT}.txt", f"HW_1_a_b{LATER}_a.ipynb"],
        "2023001": [f"HW_1_2023001{AT}_hw.ipynb"],
        "d": [f"HW_1_d{AT}.txt"],
    },
    "brightspace": {
        "Ana Lee (51)": [
            "51-900 - Ana Lee - Oct 9, 2026 905 PM/z.ipynb",
            "51-900 - Ana Lee - Oct 14, 2026 1200 PM/a.ipynb",
            "index.html",
        ],
        "Bo - Li (52)": ["52-900 - Bo - Li - 14 oktober 2026 1305 - hw - 2026 final 01.ipynb"],
    },
    "folders": {
        "ana": ["ana/draft/hw.ipynb", "ana/final/hw.ipynb"],
        "hw1-octocat": ["hw1-octocat/README.md", "hw1-octocat/data/img_1_2_x.png"],
        "cy": ["cy/(no files)"],
    },
    "files": {
        "ana": ["ana.ipynb", "ana.pdf", "ana.zip/x/hw.ipynb", "ana_01_anatomy.ipynb"],
        "ana (1)": ["ana (1).ipynb"],
        "bo": ["03_ipv6-bo.ipynb", "bo.ipynb.txt"],
    },
}


def names_in(layout):
    return [name for names in DOWNLOADS[layout].values() for name in names]


def labels(*arguments, **options):
    return [student.who.label for student in downloaded(*arguments, **options).students]


def by_label(found):
    return {student.who.label: student for student in found.students}


@pytest.mark.parametrize("asked", [False, True])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_file_goes_to_its_student(layout, asked):
    found = downloaded(names_in(layout), layout if asked else None)
    assert found.layout == layout
    assert {
        label: {"/".join(upload.file.parts) for upload in student.uploads}
        for label, student in by_label(found).items()
    } == {
        label: {name for name in names if not name.endswith((f"{AT}.txt", "index.html"))}
        for label, names in DOWNLOADS[layout].items()
    }


@pytest.mark.parametrize("layout", LAYOUTS[:4])
def test_an_lms_download_is_found_inside_wrappers(layout):
    wrapped = [f"CS_101_2026_x/week 1/{name}" for name in names_in(layout)]
    assert labels(wrapped) == labels(names_in(layout))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_student_alone_is_who_they_were_in_the_class(layout):
    def with_receipts(names):
        return {name: f"Name: A ({name[5:].partition(AT)[0]})" for name in names}

    for label, names in DOWNLOADS[layout].items():
        (alone,) = downloaded(with_receipts(names), earlier=layout).students
        assert alone.who == by_label(downloaded(with_receipts(names_in(layout))))[label].who


def test_a_students_own_zip_or_folder_can_be_the_source():
    assert labels(["hw.ipynb"], source="Ana_3_assignsubmission_file") == ["Ana (3)"]
    assert labels(["hw.ipynb"], source="ana_3_9_mine.zip", earlier="canvas") == ["ana (3)"]
    with pytest.raises(CourseError, match="one student's zip or the class's"):
        labels(["ana/hw.ipynb", "bo/hw.ipynb"], source="cs_101_2026_fall.zip")


@pytest.mark.parametrize(
    ("layout", "label", "order"),
    [
        ("canvas", "de_la_cruz (3)", ["hw.ipynb", "hw-1.ipynb"]),
        ("blackboard", "a_b", ["z.ipynb", "a.ipynb"]),
        ("brightspace", "Ana Lee (51)", ["z.ipynb", "a.ipynb"]),
    ],
)
def test_the_oldest_upload_is_first(layout, label, order):
    student = by_label(downloaded(names_in(layout)[::-1]))[label]
    assert [upload.own_name for upload in student.uploads] == order
    assert student.is_late == (layout == "canvas")


@pytest.mark.parametrize(
    ("names", "reason", "options"),
    [
        (["hw_1_2023001_ana.ipynb", "hw_1_2023002_bo.ipynb"], "or several students'", "canvas files"),
        (["ana_1_5_hw.ipynb", "bo_1_6_hw.ipynb"], "one id but two names", "files"),
        (["ana_1_5_hw.ipynb", "bo_2_5_hw.ipynb"], "one attachment id but two", "files"),
        (["ana_1_5_hw.ipynb", "bo.ipynb"], "bo.ipynb is not", "canvas files"),
        (["ana_1_5_hw.ipynb", "bo_2026_10_11.ipynb"], "bo_2026_10_11.ipynb is not", "canvas files"),
        (["ana/a_1_5_x.ipynb", "bo/b_2_6_x.ipynb"], "several folders", "canvas folders files"),
        (["A_1_assignsubmission_file/a.py", "x/b.py"], "x/b.py is not", "moodle folders files"),
        (["A_1_assignsubmission_file_a.py", "B_1_assignsubmission_file_a.py"], "one id", "files"),
        ([f"HW1_a{AT}_a.py", f"HW2_a{AT}_a.py"], "one assignment's title", "files"),
        (["1-8 - A - Oct 1, 2026 900 AM - a", "1-9 - A - Oct 1, 2026 900 AM - a"], "two assign", "files"),
        (["ana.ipynb", "late/cy.ipynb"], "ana.ipynb lies beside folders", "folders files"),
        (["01_anatomy.ipynb", "03_ipv6.ipynb"], "named as a lesson is", "files"),
    ],
)  # fmt: skip
def test_a_doubt_stops_the_run_and_names_the_layouts_that_could_apply(names, reason, options):
    with pytest.raises(CourseError, match=reason) as stop:
        downloaded(names)
    assert [each for each in LAYOUTS if f"--layout {each}" in str(stop.value)] == options.split()
    for layout in options.split():
        assert downloaded(names, layout).students


@pytest.mark.parametrize(
    "stem",
    [
        "ana_2026_10_01",
        "ana_14_10_2026",
        "ana_14_10_26",
        "ana_1_2026_10_14",
        "ana_20261014_1200_hw",
    ],
)
def test_a_date_is_not_a_canvas_id(stem):
    assert labels([f"{stem}.ipynb"]) == [stem]
    with pytest.raises(CourseError, match="has the layout canvas"):
        labels([f"{stem}.ipynb"], earlier="canvas")


def test_one_canvas_file_is_enough():
    assert labels(["ana_101_9001_hw.ipynb"]) == ["ana (101)"]


def test_the_marks_folders_layout_settles_a_doubt_only_if_everything_fits():
    numbered = ["hw_1_2023001_ana.ipynb", "hw_1_2023002_bo.ipynb"]
    assert len(labels(numbered, earlier="files")) == 2
    assert len(labels(numbered, earlier="canvas")) == 1
    for earlier in "canvas", "folders":
        with pytest.raises(CourseError, match=f"has the layout {earlier}.*--layout files"):
            downloaded(["ana.ipynb"], earlier=earlier)


def test_a_file_that_does_not_fit_the_asked_layout_is_named():
    for layout, name in ("canvas", "ana_1_5_hw.ipynb"), ("folders", "ana/hw.ipynb"):
        assert "not marked: bo.ipynb." in downloaded([name, "bo.ipynb"], layout).remarks[0]
    with pytest.raises(CourseError, match=r"bo\.ipynb does not fit.*--layout files"):
        downloaded(["bo.ipynb"], "moodle")


def test_asked_for_files_those_in_subfolders_are_students_too():
    names = ["ana.ipynb", "late/cy.ipynb", "late/di.zip/a.py", "ed/01_anatomy.ipynb"]
    assert labels(names, "files") == ["ana", "ed", "late/cy", "late/di"]
    assert labels(["01_anatomy.ipynb"], "files", source="ana.zip") == ["ana"]


def test_a_sole_folder():
    names = ["term/ana/hw.ipynb", "term/bo/hw.ipynb"]
    assert labels(names) == labels(names, "folders") == ["term"]
    assert labels(names, source="term.zip") == ["ana", "bo"]
    assert labels(names, "folders", source="class.zip") == ["ana", "bo"]
    for earlier, cause in (None, "its only folder, term,"), ("folders", "does not plainly fit"):
        with pytest.raises(CourseError, match=cause):
            labels(names, earlier=earlier, source="class.zip")
    assert labels(["cy/hw.ipynb"], earlier="folders", source="late.zip") == ["cy"]
    assert labels(["cy/hw.ipynb"], "folders", source="late.zip") == ["cy"]


TEAM, BO = "team_107_106_9001_hw.ipynb", "libo_107_9002_hw.ipynb"


@pytest.mark.parametrize(
    ("people", "others", "label"),
    [
        ({"106": "Team_107", "107": "Li, Bo"}, [], "team_107 (106)"),
        ({"106": "Lee, Ana"}, [], "team_107 (106)"),
        ({"106": "Lee, Ana", "107": "Li, Bo"}, [BO], "team_107 (106)"),
        ({"106": "Lee, Ana", "107": "Li, Bo"}, [], "team_107_106"),
    ],
)
def test_the_gradebook_chooses_between_readings(tmp_path, people, others, label):
    found = downloaded([TEAM, *others], gradebook=saved(tmp_path, Canvas(people).export()))
    assert found.students[-1].who.label == label
    assert ("107 or 106" in "".join(found.remarks)) == (label == "team_107_106")


def test_with_no_gradebook_the_first_reading_is_used_unless_it_clashes():
    found = downloaded(
        ["ana_101_9001_10_three_parsers.ipynb", "bo_102_9002_10_three_parsers.ipynb"]
    )
    assert list(by_label(found)) == ["ana (101)", "bo (102)"]
    assert len(found.remarks) == 1
    with pytest.raises(CourseError, match="one id but two names"):
        downloaded([TEAM, BO], "canvas")


def test_the_gradebook_confirms_what_looks_like_a_date_or_one_name(tmp_path):
    book = saved(tmp_path, Canvas({"20261014": "Lee, Ana"}).export())
    names = ["leeana_20261014_5_a.ipynb", "leeana_20261014_6_b.ipynb"]
    assert labels(names, gradebook=book) == ["leeana (20261014)"]


def test_where_a_blackboard_username_starts(tmp_path):
    files = {f"HW_1_s_001{AT}_hw.ipynb": "", f"HW_1_s_002{AT}_hw.ipynb": ""}
    assert "No receipt says" in downloaded(files).remarks[0]
    book = saved(tmp_path, Blackboard({"s_001": "Ana Lee"}).export())
    assert labels(files, gradebook=book) == ["s_001", "s_002"]
    found = downloaded(files | {f"HW_1_s_002{AT}.txt": "\ufeff姓名: 李雷 (Ray) (s_002)\r\nx (y)"})
    names = {label: student.full_name for label, student in by_label(found).items()}
    assert (names, found.remarks) == ({"s_001": "", "s_002": "李雷 (Ray)"}, [])


PIECES = [*"_1a李 .", "LATE_", "anon_", "_1_2_", "_assignsubmission_file", AT, ".txt", ".zip"]
PIECES += ["01_anatomy", "1-2 - a - Oct 1, 2026 900 AM"]
PATHS = st.lists(glued(PIECES, 5).filter(bool), min_size=1, max_size=3).map("/".join)


@given(st.lists(PATHS, min_size=1, max_size=4, unique=True), st.sampled_from([None, *LAYOUTS]))
def test_no_file_is_lost_or_counted_twice(names, layout):
    try:
        found, stop = downloaded(names, layout), ""
    except CourseError as error:
        found, stop = None, str(error)
    assert found or "--layout" in stop
    if found:
        used = ["/".join(u.file.parts) for student in found.students for u in student.uploads]
        assert len(used) == len(set(used))
        assert len({student.who for student in found.students}) == len(found.students)
        for name in set(names) - set(used):
            assert f"{AT}.txt" in name or name.split("/")[0] in found.remarks[0]
