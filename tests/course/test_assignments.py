"""The four real assignments: what solutions, blanks and plausible wrong answers score, and what students can see."""

import re
import zipfile
from pathlib import Path

import nbformat
import pytest
from matplotlib import pyplot, rc_context

from t2s_lab.course.exercise import RIGHT
from t2s_lab.course.grading import public
from t2s_lab.course.grading.attempt import attempt
from t2s_lab.course.grading.handouts import make_handouts
from t2s_lab.course.grading.limits import Limits
from t2s_lab.course.grading.marking import mark
from t2s_lab.course.grading.master import NOT_GRADED, read_masters
from t2s_lab.course.grading.submissions import find_submissions

ROOT, SEED = Path(__file__).parents[2], 20261
COPIES = ROOT / "notebooks" / "assignments"
MASTERS = {master.name[:2]: master for master in read_masters(ROOT / "instructor", SEED)}
each_master = pytest.mark.parametrize("master", MASTERS.values(), ids=list(MASTERS))


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    make_handouts(ROOT / "instructor", folder, SEED)
    return folder


@pytest.fixture(autouse=True)
def no_figures_or_styles_left(monkeypatch):
    monkeypatch.setattr(pyplot, "show", lambda: None)
    with rc_context():
        yield
    pyplot.close("all")


def code_of(path):
    return list(find_submissions(path)[0].cells.values())


@each_master
def test_the_points_are_as_the_notebook_says(master):
    prose = "\n".join(cell.source for cell in master.notebook.cells if cell.cell_type == "markdown")
    stated = {name: int(points) for name, points in re.findall(r"## (q\d)\..*\((\d+) points", prose)}
    assert stated == {q.name: q.by_hand + sum(check.points for check in q.checks) for q in master.questions}
    assert (sum(stated.values()), sum(check.points for check in master.checks)) == (100, 80)
    assert all(check.hidden for check in master.checks)


@each_master
def test_no_solution_hidden_check_or_model_answer_is_in_the_student_copy(master):
    copy = nbformat.read(COPIES / master.path.name, 4)
    seen = "\n".join(cell.source for cell in copy.cells)
    whole = "\n".join(cell.source for cell in master.notebook.cells if cell.cell_type == "code")
    planted = "\n".join(re.findall(r"# BEGIN PROMPT(.*?)# END PROMPT", whole, re.DOTALL))
    solutions = re.findall(r"# BEGIN SOLUTION(.*?)# END SOLUTION", whole, re.DOTALL)
    lines = {line.split("  # ")[0].strip() for solution in solutions for line in solution.splitlines()}
    secrets = [line for line in lines if len(line) > 45 and line not in planted and "import " not in line]
    assert len(secrets) > 25
    assert [secret for secret in secrets + [check.name for check in master.checks] if secret in seen] == []
    assert "**Marking.**" not in seen
    assert set(copy.metadata) == {"kernelspec", "language_info"}
    assert not any(cell.get("outputs") for cell in copy.cells)


@each_master
def test_a_student_copy_shows_its_problem_and_points_to_no_file(master):
    text = "\n".join(cell.source for cell in nbformat.read(COPIES / master.path.name, 4).cells)
    assert re.findall(r"\w+/[\w/]+\.(?:py|md)\b", text) == []
    assert re.search(r"\nsource\((sizes|chairs|painting|styles)\)\n", text)


@pytest.mark.slow
def test_the_committed_student_copies_are_those_that_any_seed_builds(built):
    made, kept = (
        {path.name: path.read_text("utf-8") for path in f.glob("[!.]*.*")} for f in (built / "student", COPIES)
    )
    assert made == kept, "refresh them as docs/instructors.md says"


@pytest.mark.slow
@each_master
def test_the_gradescope_bundle_has_the_same_checks(master, built):
    from otter.test_files import ExceptionTestFile

    with zipfile.ZipFile(built / "gradescope" / f"{master.name}.zip") as bundle:
        files = {Path(name).stem: bundle.read(name).decode() for name in bundle.namelist() if name.startswith("tests/")}
    found = {name: [case.points for case in ExceptionTestFile.from_string(s).test_cases] for name, s in files.items()}
    assert found == {q.name: [check.points for check in q.checks] for q in master.questions if q.checks}
    assert str(SEED) in "".join(files.values())


@pytest.mark.slow
@each_master
@pytest.mark.parametrize(("kind", "total"), [("solutions", 80), ("student", 0)])
def test_a_solution_scores_full_marks_and_a_blank_scores_zero(master, built, kind, total):
    (submission,) = find_submissions(built / kind / master.path.name)
    marks = mark(submission, list(MASTERS.values()), Limits(1800, 600, 4000))
    assert marks.master is master
    assert marks.earned(master.checks) == total, marks.faults.values()
    assert marks.notes == ["holds the solution's markers" if total else "may be the blank copy"]


@pytest.mark.slow
@each_master
def test_a_solution_runs_with_its_experiments_and_passes_the_public_checks(master, built, monkeypatch):
    verdicts, names = [], {}
    monkeypatch.setattr(public, "display", lambda *shown: verdicts.extend(shown))
    for cell in code_of(built / "solutions" / master.path.name):
        exec(cell, names)
    assert [verdict for verdict in verdicts if verdict.outcome != RIGHT] == []
    assert len(verdicts) == sum(not check.hidden for question in master.questions for check in question.checks)


# An assignment and question, a piece of its solution, a plausible slip in its place, and the checks that should fail.
SLIPS = [
    ("a1 q1", "np.sign(below_fake - below_real)", "np.sign(real.mean() - fake.mean())", "overlap ties"),
    ("a1 q2", " + delta / (2 * weight)", "", "least_loss"),
    ("a1 q2", "slope if slope < 0 else None", "slope", "wrong_minimum"),
    ("a1 q3", "of_text / text_scale", "of_text * text_scale", "text_scale"),
    ("a1 q3", "(steepness - 1).relu()", "(steepness - 1)", "one_sided"),
    ("a1 q3", ", 1).norm(dim=1)", ", 1).square().sum(1).sqrt()", "flat"),
    ("a1 q4", "fake = fake.detach()", "pass", "only_the_critic"),
    ("a1 q4", "torch.randint(1, classes,", "torch.randint(classes,", "wrong_labels"),
    ("a1 q4", "torch.rand(len(real), *[1] * (real.ndim - 1))", "torch.rand(real.shape)", "on_the_line"),
    ("a1 q4", "mixed, create_graph=True)  # 4", "mixed, retain_graph=True)  # 4", "has_a_gradient"),
    ("a1 q4", "slopes.flatten(1)", "slopes", "whole_grid"),
    ("a1 q5", "(of_fake - of_real +", "(of_real - of_fake +", "right_place clouds slant"),
    ("a2 q1", "-nn.functional.normalize", "nn.functional.normalize", "point_out"),
    ("a2 q1", "@torch.enable_grad()", "", "safe"),
    ("a2 q2", "(first / (first - second))[:, None]", "0.5", "mean_of_its_crossings"),
    ("a2 q2", "ring, ring[:, ::-1]", "ring, ring", "outwards"),
    ("a2 q2", "(u + v, v, 0, u)", "(u + v, v, u, 0)", "goes_round outwards"),
    ("a2 q3", "2 * sigma", "sigma", "thinnest"),
    ("a2 q4", ', indexing="ij"', "", "axes"),
    ("a2 q4", "march(values - 0.5)", "march(np.sign(values - 0.5))", "stairs"),
    ("a2 q4", "(vertices + 0.5)", "vertices", "where_the_field_is"),
    ("a2 q4", "faces  # 3", "faces[:, ::-1]  # 3", "outwards"),
    ("a2 q5", "torch.randn(3, 64, 24)", "torch.randn(3, 640, 24)", "is_a_chair legs exact"),
    ("a3 q1", "each.masked_fill(~mask[..., None], 0)", "each", "rubbish"),
    ("a3 q1", "value=null", "value=0", "competes"),
    ("a3 q2", "keys / len(query) ** 0.5", "keys", "autograd"),
    ("a3 q3", "/ (width // heads) ** 0.5", "/ width**0.5", "scaled"),
    ("a3 q3", "scores.masked_fill(~mask[:, None, None], -torch.inf)", "(scores * mask[:, None, None])", "padding"),
    ("a3 q3", "(weights @ values).transpose(1, 2)", "(weights @ values)", "other_points"),
    ("a3 q4", "reach=2", "reach=0", "named grey new_pairs long"),
    ("a3 q5", "torch.func.functional_call(encoder, frozen, grid)", "encoder(grid)", "judge"),
    ("a3 q5", "(soft - soft.detach())", "(logits - logits.detach())", "straight_through"),
    ("a3 q6", "np.minimum(1, np.array(sizes) * resolution / 64)", "np.array(sizes) * resolution / 64", "chance"),
    (
        "a4 q1",
        "if q.min() >= 0:\n            return q",
        "if True:\n            return q.clip(0) / q.clip(0).sum()",
        "rare",
    ),
    ("a4 q2", "with torch.no_grad():", "if True:", "winners"),
    ("a4 q2", "noise.split(chunk, 1)", "[noise]", "a_chunk_at_a_time"),
    ("a4 q3", "generator(each, noise)", "generator(each, torch.randn_like(noise))", "noise"),
    ("a4 q3", "recode(mixed) ", "recode(mixed.detach()) ", "gradient"),
    ("a4 q3", "join(second, first)", "join(first, first)", "new_one"),
    ("a4 q3", "square().sum(1)  # 3", "square().sum(1, keepdim=True)  # 3", "gated"),
    ("a4 q4", "np.linalg.inv(np.linalg.inv(covariance)[block])", "covariance[block]", "still_the_best"),
    ("a4 q5", "torch.randn(64, m, styles.NOISE_DIM)", "torch.zeros(64, m, styles.NOISE_DIM)", "covered between keeps"),
]


@pytest.mark.slow
@pytest.mark.parametrize(("where", "right", "wrong", "failing"), SLIPS, ids=[f"{s[0]} {s[3]}" for s in SLIPS])
def test_a_plausible_slip_loses_just_the_marks_for_it(built, where, right, wrong, failing):
    master, names = MASTERS[where[:2]], {}
    cells = code_of(built / "solutions" / master.path.name)
    code = "\n".join(cell for cell in cells if not cell.startswith(NOT_GRADED))
    assert code.count(right) == 1
    exec(code.replace(right, wrong), names)

    (question,) = (each for each in master.questions if each.name == where[3:])
    failed = []
    for check in (check for check in question.checks if check.hidden):
        exec(check.source, scope := {})
        failed += [check.name] if attempt(scope[check.name], names) else []
    assert len(failed) == len(failing.split()), failed
    assert all(word in name for word, name in zip(failing.split(), failed)), failed
