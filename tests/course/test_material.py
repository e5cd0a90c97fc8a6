import pytest
from jupyterlab.labapp import LabApp

from t2s_lab.cli import main
from t2s_lab.course.material import HOME, QUICKSTART, copy_course, course_files


def test_a_second_start_keeps_the_students_work_and_restores_what_was_deleted(tmp_path, capsys):
    folder = tmp_path / "my course" / "naïve"
    assert copy_course(folder) == (course_files(), [])
    (folder / QUICKSTART).write_text("my answers", encoding="utf-8")
    (folder / "notes.txt").write_text("my notes", encoding="utf-8")
    (folder / "docs/usage.md").unlink()

    assert main(["start", str(folder), "--copy-only"]) == 0
    assert (folder / QUICKSTART).read_text(encoding="utf-8") == "my answers"
    assert (folder / "notes.txt").read_text(encoding="utf-8") == "my notes"
    assert (folder / "docs/usage.md").read_bytes() == (HOME / "docs/usage.md").read_bytes()
    summary, _, kept = capsys.readouterr().out.splitlines()
    assert "files added: 1)" in summary and "00_quickstart" in kept


def test_a_link_to_a_drive_that_is_away_is_not_written_through(tmp_path):
    (tmp_path / "notebooks").mkdir()
    (tmp_path / QUICKSTART).symlink_to(tmp_path / "away.ipynb")
    _, (kept,) = copy_course(tmp_path)
    assert kept.as_posix() == QUICKSTART
    assert (tmp_path / QUICKSTART).is_symlink() and not (tmp_path / "away.ipynb").exists()


@pytest.mark.parametrize("obstacle", ["course", "course/notebooks"])
def test_a_file_in_a_folders_place_is_named_and_nothing_is_copied(obstacle, tmp_path, capsys):
    (tmp_path / obstacle).parent.mkdir(exist_ok=True)
    (tmp_path / obstacle).write_text("mine", encoding="utf-8")
    assert main(["start", str(tmp_path / "course"), "--copy-only"]) == 1
    assert f"{tmp_path / obstacle} is a file" in capsys.readouterr().err
    assert [path.read_text(encoding="utf-8") for path in tmp_path.rglob("*") if path.is_file()] == ["mine"]


def test_start_opens_jupyterlab_at_the_copy_of_the_quickstart(tmp_path, monkeypatch):
    lab = LabApp()
    monkeypatch.setattr(LabApp, "launch_instance", lab.parse_command_line)
    monkeypatch.chdir(tmp_path)
    assert main(["start"]) == 0
    assert lab.config.ServerApp.root_dir == str(tmp_path / "t2s-course")
    assert (tmp_path / "t2s-course" / lab.default_url.removeprefix("/lab/tree/")).is_file()
