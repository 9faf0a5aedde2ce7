"""What students' code does to a real kernel."""

import shutil

import pytest
from nbformat.v4 import new_code_cell, new_output

STUBBORN = """while True:
        try:
            while True: pass
        except BaseException: pass"""

# What `double` does, and the status. `quadruple` calls it, and must keep its marks.
MISHAPS = {
    "syntax": ("return (", "graded"),
    "input": ("return int(input())", "graded"),
    "constant": ("return 2", "graded"),
    "system exit": ("raise SystemExit", "graded"),
    "loop": ("while True: pass", "timed out"),
    "stubborn": (STUBBORN, "timed out"),
    "chatty": ("while True: print('x' * 1000)", "timed out"),
    "asleep": ("import time; time.sleep(600)", "timed out"),
    "crash": ("import os; os._exit(1)", "kernel died"),
    "exit": ("exit()", "kernel died"),
}


def marks(row):
    return [int(row[name]) for name in ["double", "quadruple", "negate"]]


@pytest.mark.slow
def test_a_mishap_costs_one_question(room):
    for name, (body, _) in MISHAPS.items():
        room.hand_in(name, room.solved(double=body))
    rows = room.grade()
    assert {name: (marks(row), row["status"]) for name, row in rows.items()} == {
        name: ([0, 2, 3], status) for name, (_, status) in MISHAPS.items()
    }
    assert "SyntaxError" in room.feedback("syntax")
    assert "a further test did not" in room.feedback("constant")
    assert "secret test" in room.course.marking_page("tiny").read_text("utf-8")
    for name in MISHAPS:
        assert not any(hidden in room.feedback(name) for hidden in ["secret", "7919", "2 * x"])


@pytest.mark.slow
def test_earlier_work_is_restored_after_a_crash(room):
    notebook = room.solved(quadruple="import os; os.abort()", negate="return helper(x)")
    notebook.cells.insert(2, new_code_cell("def helper(x): return x - double(x) * math.cos(0)"))
    room.hand_in("ada", notebook)
    assert marks(room.grade()["ada"]) == [1, 0, 3]


@pytest.mark.slow
def test_an_error_inside_a_model_answer_does_not_quote_it(room):
    quoting = """try: double(None)
    except TypeError: raise ValueError(__import__("traceback").format_exc())"""
    room.hand_in("ada", room.solved(double="pass", quadruple=quoting))
    room.grade()
    assert "in double" in room.feedback("ada")  # as the self-checks do, this names the line
    assert "2 * x" not in room.feedback("ada")


@pytest.mark.slow
def test_code_that_fills_the_memory_is_stopped(room, monkeypatch):
    monkeypatch.setattr("classroom.kernel.MEMORY_LIMIT", 300 * 2**20)
    hoard = "kept = []\n    while True: kept.append(b'x' * 10**6)"
    room.hand_in("ada", room.solved(double=hoard))
    row = room.grade(timeout=3)["ada"]
    assert (marks(row), row["status"]) == ([0, 2, 3], "kernel died")


@pytest.mark.slow
def test_edited_tests_and_stored_outputs_earn_nothing(room):
    blank = room.solved(**dict.fromkeys(["double", "quadruple", "negate"], "pass"))
    room.cell(blank, "double").source = "assert True"
    room.cell(blank, "quadruple").outputs = [new_output("execute_result", {"text/plain": "2"})]
    room.cell(blank, "quadruple").metadata.nbgrader.points = 100
    blank.cells.remove(room.cell(blank, "negate"))
    room.hand_in("ada", blank)
    row = room.grade()["ada"]
    assert (row["score"], row["max_score"], row["status"]) == ("0", "6", "graded")


def test_untidy_but_right_earns_everything(room):
    notebook = room.solved(negate="import warnings; warnings.warn('hm'); return -x * math.cos(0)")
    notebook.metadata.kernelspec.name = "conda-env-mine"
    room.cell(notebook, "double").source = "assert False"
    del notebook.cells[1]  # the imports
    for cell in notebook.cells:
        cell.metadata = {}
        del cell["id"]
    notebook.cells.reverse()
    notebook.cells.insert(0, new_code_cell("%matplotlib agg\nopen('litter', 'w').close()"))
    room.hand_in("ada", notebook)
    assert marks(room.grade(timeout=10)["ada"]) == [1, 2, 3]
    assert [path.name for path in room.folder.iterdir()] == ["ada.ipynb"]


@pytest.mark.slow
def test_nobody_is_graded_against_a_broken_solution(room):
    source = room.course.source("tiny")
    source.write_text(source.read_text().replace("import math", "import no_such_module"))
    room.hand_in("ada")
    with pytest.raises(ValueError, match="no_such_module"):
        room.grade()
    assert not room.grades.exists()


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
@pytest.mark.slow
def test_pages_in_a_browser_show_text_and_fetch_nothing(desk):
    from playwright.sync_api import sync_playwright

    markup = '</pre><script>document.title = "ran"</script><img src="x.png"> ![](y.png)'
    desk.hand_in("ada", desk.solved(why=markup + r" $u^m$ $\href{z.html}{z}$"))
    desk.grade()
    pages = [desk.course.feedback("tiny") / "ada.html", desk.course.marking_page("tiny")]
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        for path in pages:
            page.goto(path.as_uri())
            assert markup in page.inner_text("body")
            assert page.title() != "ran"
        page.wait_for_selector("mjx-container svg")
        assert page.locator("a").count() == 0
    assert requests == [path.as_uri() for path in pages]
