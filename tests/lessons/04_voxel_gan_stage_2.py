from t2s_lab.evaluation.claims.solid import Solid

untrained = RefinerV0(ModelConfig(gan_width=16)).to(device)
assert torch.equal(untrained(rough[:1], text=None), doubled(rough[:1].logit(2e-3)))
assert held_out_iou(refined[TRAIN:]) > best_enlarged + 0.04, (held_out_iou(refined[TRAIN:]), best_enlarged)

gaps = color_gap(*map(torch.stack, zip(*pairs))), color_gap(refined[TRAIN:], rough[TRAIN:])
assert gaps[0] > 2 * gaps[1], gaps
free_drift, held_drift = (sum(list(points.values())[20:]) for points in drift.values.values())
assert held_drift < 0.7 * free_drift, (held_drift, free_drift)

ignoring, reading = (list(points.values())[-1] for points in error.values.values())
assert ignoring > 90 and reading < 30, (ignoring, reading)

for shapes, old in zip(swapped, ("red", "blue")):
    grids = [shapes[name].rgba() for name in ("v0", "v1")]
    shares, overlap = [Solid(grid).share(old) for grid in grids], iou(*(grid[..., 3] > 127 for grid in grids))
    assert min(shares) > 0.5 and overlap > 0.7, f"the shipped v1 no longer ignores its caption: {shares}, {overlap}"
