"""Turn the Text2Shape download, or a folder of meshes and a CSV, into a prepared data set."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path, PurePosixPath

import numpy as np
from tqdm.auto import tqdm

from t2s_lab.data.dataset import Caption, Dataset, Record, write_dataset
from t2s_lab.data.formats.caption_length import too_long
from t2s_lab.data.formats.files import DiskFile, File
from t2s_lab.data.formats.readers import check_unturned, read_grid
from t2s_lab.data.formats.reading import reading
from t2s_lab.data.formats.tables import MAX_TABLE_BYTES, read_captions
from t2s_lab.data.report import PREVIEW_FILE, REPORT_FILE, Problem, Report
from t2s_lab.data.sources import Source
from t2s_lab.data.splits import earlier_splits, hash_fraction, read_splits, split_of
from t2s_lab.errors import InputError
from t2s_lab.geometry.axes import rotation
from t2s_lab.geometry.grid import DATA_RESOLUTION
from t2s_lab.geometry.sheet import contact_sheet
from t2s_lab.geometry.surface import grid_surface
from t2s_lab.geometry.voxels import Voxels
from t2s_lab.storage.files import PathLike, new_folder
from t2s_lab.text.tokenizer import MAX_TOKENS

PREVIEW_SHAPES, PREVIEW_COLUMNS = 64, 8


def prepare(
    source: PathLike,
    output: PathLike,
    *,
    captions: PathLike | None = None,
    seed: int = 0,
    splits: PathLike | None = None,
    up: str = "y",
    front: str | None = None,
    progress: bool = True,
) -> Report:
    """Write a data set, a report and a preview into the new folder `output`, holding one shape at a time.

    Args:
        source: a folder or a zip of Text2Shape's .nrrd files, or of meshes.
        captions: the CSV of shapes and captions, if it is not the one in `source`.
        seed: decides the 80/10/10 split.
        splits: a folder with train.txt, validation.txt and test.txt, to split by lists of ids instead;
            or a prepared data set, whose shapes then stay in their splits.
        up, front: the meshes' axes that point up and to their front. The front is "z" unless it is given, or the
            layout is ShapeNet's, whose own is known.
    """
    turn, report = rotation(up, "z" if front is None else front), Report(Path(output))
    with ExitStack() as stack:
        files = Source(Path(source).expanduser(), stack)
        if all(file.suffix == ".nrrd" for file in files.shapes.values()):
            check_unturned(turn)
        texts = _captions_by_shape(files.captions() if captions is None else DiskFile.alone(captions), files, report)
        chosen = {} if splits is None else _chosen_splits(Path(splits).expanduser(), files, texts, report)

        folder = stack.enter_context(new_folder(output))
        order = sorted(texts, key=lambda shape_id: (hash_fraction(shape_id, seed), shape_id))
        ids = stack.enter_context(tqdm(order, "Preparing", unit="shape", disable=not progress))
        grids = _grids(ids, files, None if front is None and up == "y" else turn, texts, report)
        write_dataset(folder, files.path.resolve().name, _records(grids, texts, chosen, seed, report))
        if not report.shapes["train"]:
            raise InputError(f"{source} gave no shape to train on. {report.first_problem()}")
        (folder / REPORT_FILE).write_text(report.text(), encoding="utf-8", errors="backslashreplace")
        _write_preview(folder)
    return report


def _captions_by_shape(table: File, source: Source, report: Report) -> dict[str, list[Caption]]:
    with reading(table.name):
        rows, report.unused_columns = read_captions(table.read(MAX_TABLE_BYTES))
    texts: dict[str, list[Caption]] = defaultdict(list)
    for line, name, caption in rows:
        ids, case = source.matches(name), f"{name or '(no name)'}, line {line}"
        if not any(character.isalnum() for character in caption):
            report.add(Problem.EMPTY_CAPTION, case)
        elif too_long(caption):
            report.add(Problem.LONG_CAPTION, f"{case}, is past the limit of {MAX_TOKENS} tokens: {caption[:60]}...")
        elif not ids:
            report.add(Problem.NO_SHAPE, f"{case}: {caption}")
        elif len(ids) > 1:
            report.add(Problem.AMBIGUOUS, f"{case}: {len(ids):,} shapes, such as {min(ids)} and {max(ids)}")
        else:
            texts[min(ids)].append(Caption(caption))
    for shape_id in sorted(source.shapes.keys() - texts.keys()):
        report.add(Problem.NO_CAPTION, shape_id)
    return texts


def _chosen_splits(folder: Path, source: Source, texts: dict[str, list[Caption]], report: Report) -> dict[str, str]:
    """The splits that the user gave. Shapes that lists leave out are taken out of `texts`."""
    if (folder / "dataset.json").is_file():
        return earlier_splits(folder, source)
    listed = read_splits(folder, source, report)
    for shape_id in sorted(texts.keys() - listed.keys()):
        report.add(Problem.UNLISTED, f"{shape_id} (captions lost: {len(texts.pop(shape_id))})")
    return listed


def _grids(
    ids: Iterable[str], source: Source, turn: np.ndarray | None, texts: dict[str, list[Caption]], report: Report
) -> Iterator[tuple[str, np.ndarray]]:
    """The shapes that can be read. The others go into the report. Without `turn`, their layout decides it."""
    for shape_id in ids:
        file = source.shapes[shape_id]
        own_turn = rotation("y", source.fronts[shape_id]) if turn is None else turn
        try:
            with reading(file.name):
                grid, notes = read_grid(file, DATA_RESOLUTION, own_turn)
        except InputError as error:
            report.add(Problem.UNREADABLE, f"{error} (captions lost: {len(texts[shape_id])})")
            continue
        for note in notes:
            report.add(Problem.COLOR, f"{shape_id}: {note}")
        yield shape_id, grid


def _records(
    grids: Iterable[tuple[str, np.ndarray]],
    texts: dict[str, list[Caption]],
    chosen: dict[str, str],
    seed: int,
    report: Report,
) -> Iterator[tuple[Record, Voxels]]:
    """The grids come in order of their hashes, so the first would be held out only if all were. It trains instead."""
    for position, (shape_id, grid) in enumerate(grids):
        split = chosen.get(shape_id) or ("train" if position == 0 and not chosen else split_of(shape_id, seed))
        report.shapes[split] += 1
        report.captions += len(texts[shape_id])
        yield Record(shape_id, split, texts[shape_id]), Voxels.from_grid(grid)


def _write_preview(folder: Path) -> None:
    """Draw the first shapes from the files just written. They are stored shuffled, so these are a fair sample."""
    data = Dataset(folder)
    shown = sorted(range(min(len(data), PREVIEW_SHAPES)), key=lambda index: data.records[index].id)
    labels = [f"{PurePosixPath(data.records[i].id).name[:24]}: {data.records[i].captions[0].text}" for i in shown]
    surfaces = (grid_surface(data.grid(index)) for index in shown)
    contact_sheet(surfaces, labels, PREVIEW_COLUMNS).save(folder / PREVIEW_FILE)
