from t2s_lab.evaluation.claims.solid import Solid

assert report.shapes.total() == 20 and sum(map(len, report.problems.values())) == 3
assert [len(data.split(name)) for name in ("train", "validation", "test")] == [16, 2, 2]
assert sum(Solid(table.voxels()).share(paint) > 0.2 for table, paint in zip(tables, PAINTS)) >= 4
assert scores["fine-tuned"] > scores["shipped"] + 0.1, scores

picnic_table = filled(tables[0].voxels())
for old, new in zip(then, now):
    assert iou(filled(new.voxels()), picnic_table) > iou(filled(old.voxels()), picnic_table), old

assert stored.shape == (4, 64, 64, 64) and ours.shape == (64, 64, 64, 4)
assert mock_report.shapes.total() == 30 and not any(mock_report.problems.values())
