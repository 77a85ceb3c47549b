"""Stop the server, start it again, and carry on."""

from playwright.sync_api import expect

from rocpr.exercises import saved, verdicts
from rocpr.exercises.catalogue import LESSONS
from tools.lab import running_lab

LESSON = "05_precision_recall.ipynb"


def answer(lab, exercise, text):
    """Replace the dots, and run that cell alone."""
    cell = lab.activate(f'check("{exercise}"')
    source = lab.page.evaluate("jupyterapp.shell.currentWidget.content.activeCell.model.toJSON()")
    lab.type_over(source["source"].replace("...", text, 1))
    lab.command("notebook:run-cell")
    return cell


def test_carrying_on_the_next_day(tmp_path):
    with running_lab(folder=tmp_path) as lab, lab.opened(LESSON):
        assert lab.opened_at == "00_start_here.ipynb"
        expect(answer(lab, "pr_point_by_hand", "0.6, 0.75")).to_contain_text("Right")
        lab.activate("exercises.progress")
        lab.command("notebook:run-cell")
        lab.command("docmanager:save")
    with running_lab(folder=tmp_path) as lab, lab.opened(LESSON):
        assert lab.opened_at == LESSON
        assert f"05_precision_recall 1 of {len(LESSONS[5])} right" in " ".join(lab.said.split())
        table = lab.activate("exercises.progress").locator("tbody td:last-child")
        expect(table).to_have_count(0)
        lab.command("notebook:run-cell")
        expect(table).to_have_text(["right", "not attempted", "not attempted"])
        expect(answer(lab, "ap_by_hand", "1 / 0")).to_contain_text("ZeroDivisionError")
        lab.activate("exercises.progress")
        expect(table).to_have_text(["right", "wrong", "not attempted"])


def test_a_slip_loses_no_pass(tmp_path):
    with running_lab(folder=tmp_path) as lab, lab.opened(LESSON):
        expect(answer(lab, "pr_point_by_hand", "0.6, 0.75")).to_contain_text("Right")
        expect(answer(lab, "ap_by_hand", "0.1")).to_contain_text("Wrong")
        lab.activate("import")
        # After an error, the kernel skips only the cells that have reached it by then.
        lab.type_over("import time; time.sleep(3); a_typo")
        lab.run_all()
        expect(lab.activate('check("pr_point_by_hand"')).not_to_contain_text("Right")
        lab.activate('check("average_precision"')
        lab.type_over('exercises.check("average_precision", max)')
        lab.command("docmanager:save")
    (tmp_path / verdicts.LOG).unlink()  # the notebook is handed in alone
    assert saved.read(tmp_path / LESSON).results == {
        "pr_point_by_hand": "right",
        "ap_by_hand": "wrong",
        "average_precision": "not run",
    }
