"""Every solution, with each of the usual slips made in it at every place where it can be made, must fail its check."""

import ast
import re
from copy import deepcopy
from itertools import pairwise
from pathlib import Path

import nbformat
import pytest

from t2s_lab.course.exercise import WRONG
from t2s_lab.course.grading.attempt import attempt
from t2s_lab.course.grading.master import NOT_GRADED, read_masters

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore")]

ROOT = Path(__file__).parents[2]
SWAPS = {"mean": "sum", "sum": "mean", "min": "max", "max": "min", "amin": "amax", "argmin": "argmax"}
OVER_AN_AXIS = {*SWAPS, "softmax", "norm", "normalize", "logsumexp"}
SIGNLESS = ("({}).square()", "abs({})", "norm({},")  # in these, a − b may as well be b − a
HELPERS = """
def detached(value):
    if isinstance(value, tuple):
        return tuple(map(detached, value))
    return value.detach() if hasattr(value, "detach") else value

def constant(function, kept=[]):
    def first_result(*arguments, **options):
        kept.append(function(*arguments, **options))
        return kept[0]
    return first_result
"""


def call(name, argument):
    return ast.Call(ast.Name(name, ast.Load()), [argument], [])


def slips_at(node):
    """What might be written in place of this piece of code."""
    match node:
        case ast.BinOp(left, ast.Add(), right):
            yield ast.BinOp(left, ast.Sub(), right)
        case ast.BinOp(left, ast.Sub(), right):
            yield ast.BinOp(left, ast.Add(), right)
            yield ast.BinOp(right, ast.Sub(), left)
        case ast.UnaryOp(ast.USub() | ast.Invert(), operand) if not isinstance(operand, ast.Constant):
            yield operand
        case ast.Call(ast.Attribute(value, "detach")):
            yield value
        case ast.Call(ast.Attribute(value, name), arguments, options) if name in OVER_AN_AXIS:
            if name in SWAPS:
                yield ast.Call(ast.Attribute(value, SWAPS[name]), arguments, options)
            text = ast.unparse(node)
            if axis := re.search(r"(?:\(|dim=|axis=)(-?\d)(?:, keepdim=True)?\)$", text):
                for other in {"0": ["1"], "1": ["0"]}.get(axis[1], ["0", "1"]):
                    yield ast.parse(text[: axis.start(1)] + other + text[axis.end(1) :], mode="eval").body


def wrong_versions(solution, differentiable):
    """Each slip as text, and the whole solution with that slip in it."""
    tree = ast.parse(solution.replace("while True:", "for _ in range(99):"))  # a slip could make it endless
    for node in list(ast.walk(tree)):
        changes = [(node, slip, ast.unparse(slip)) for slip in slips_at(node)]
        if isinstance(node, ast.BinOp) and any(form.format(ast.unparse(node)) in solution for form in SIGNLESS):
            del changes[1:]
        if isinstance(node, ast.FunctionDef) and node in tree.body:
            result = node.body[-1].value if isinstance(node.body[-1], ast.Return) else None
            changed = deepcopy(node)
            changed.decorator_list.append(ast.Name("constant", ast.Load()))
            changes.append((node, changed, f"{node.name} is constant"))
            if result:
                changes.append((result, ast.UnaryOp(ast.USub(), result), f"{node.name} is negated"))
            if result and node.name in differentiable:
                changes.append((result, call("detached", result), f"{node.name} is detached"))
            for name in differentiable.get(node.name, "").split():
                changed = deepcopy(node)
                changed.body.insert(0, ast.parse(f"{name} = detached({name})").body[0])
                changes.append((node, changed, f"{node.name} detaches {name}"))
        for old, new, description in changes:
            yield description, HELPERS + ast.unparse(deepcopy(tree, {id(old): new}))


def imports_of(cells):
    nodes = ast.parse("\n".join(cell.source for cell in cells)).body
    return "\n".join(ast.unparse(node) for node in nodes if isinstance(node, ast.Import | ast.ImportFrom))


# The answers that train something, and the arguments that their gradients must reach.
DIFFERENTIABLE = {
    "one_sided_penalty": "",
    "table_loss": "scores fake",
    "untiled": "features text weight",
    "v0_loss": "",
    "local_color_loss": "high",
    "inside_color_loss": "colors",
    "volume_from_planes": "xy xz yz",
    "local_features": "queries keys values",
    "round_trip_loss": "start",
    "hard_occupancy": "logits",
    "soft_imle_loss": "candidates",
    "color_edit_loss": "recoded",
    "joint_penalty": "",
    "critic_objective": "",
    "attend_or_not": "queries keys values",
    "read_words": "queries keys values",
    "hard_cyclic_loss": "logits",
    "lean_imle_loss": "texts",
    "edit_loss": "",
}
HARMLESS = {  # changes that leave an answer right
    *("points", "shapes", "texts", "logits", "torch.lerp(real, fake, share)"),  # a detach that was only tidy
    "pool(alpha) - 1e-06",
    "(colors - truth).square().sum(1)",  # the last axis
    "(recoded[:, 2:] - from_edited[:, 2:]).square().mean(1)",  # of one number
    "labels - torch.randint(1, classes, labels.shape)",  # modulo the classes
    *("(scaled @ query).min()", "scaled @ query + (scaled @ query).max()"),  # a softmax ignores any shift
    "(made.unflatten(0, some.shape[:2]) - targets[:, None]).square().mean(2)",  # the same candidate wins
}


@pytest.mark.parametrize("path", sorted(ROOT.glob("notebooks/[0-9]*.ipynb"))[1:], ids=lambda path: path.stem[:2])
def test_an_exercise_fails_each_slip_in_its_solution(path):
    cells, passed = nbformat.read(path, 4).cells, set()
    imports = imports_of(cell for cell in cells if "setup" in cell.metadata.get("tags", []))
    for cell, following in pairwise(cells):
        if "exercise" in cell.metadata.get("tags", []):
            solution = re.search(r"<summary>Solution.*?```python\n(.*?)```", following.source, re.DOTALL)[1]
            for slip, code in wrong_versions(solution, DIFFERENTIABLE):
                exec(f"{imports}\n{code}", names := {})
                verdict = eval(cell.source.splitlines()[-1], names)
                if verdict.outcome != WRONG:
                    passed.add(slip)
    assert not (missed := sorted(passed - HARMLESS)), "\n".join(missed)


@pytest.mark.parametrize("master", read_masters(ROOT / "instructor", 20261), ids=lambda master: master.name[:2])
def test_an_assignment_shows_and_takes_marks_off_for_each_slip_in_its_solution(master):
    """The training questions take too long for this. test_assignments.py tries a slip in each."""
    code = [cell for cell in master.notebook.cells if cell.cell_type == "code"]
    answers = [cell.source for cell in code if "BEGIN SOLUTION" in cell.source and NOT_GRADED not in cell.source]
    passed = set()
    for question, solution in zip([question for question in master.questions if question.checks], answers, strict=True):
        if ".trial" in question.checks[-1].source:
            continue
        exec("\n".join(check.source for check in question.checks), scope := {})
        for slip, wrong in [("none", solution), *wrong_versions(solution, DIFFERENTIABLE)]:
            exec(f"{imports_of(code[:1])}\n{wrong}", names := {})
            failed = [check for check in question.checks if attempt(scope[check.name], names)]
            if slip == "none":
                assert failed == []
            elif not any(check.points for check in failed):
                passed.add(slip)
            elif all(check.hidden for check in failed) and "BEGIN PROMPT" not in solution:  # planted bugs stay hidden
                passed.add(f"in public: {slip}")
    missed = sorted(slip for slip in passed if slip.removeprefix("in public: ") not in HARMLESS)
    assert not missed, "\n".join(missed)
