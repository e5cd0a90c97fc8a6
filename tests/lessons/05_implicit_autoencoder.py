scores = {name: iou(logits > 0, armchair) for name, logits in fits.items()}
assert right > 0.94 and 0.03 < armchair.mean() < 0.07, f"{right:.0%} right, and {armchair.mean():.0%} filled"
for kind in "L2", "cross-entropy":
    assert scores[f"near surfaces, {kind}"] > 0.85, f"good points should fit the chair with either loss: {scores}"
if SCALE == 1:  # longer training finds the thin parts from any points
    legs = {name: (logits[:, :28] > 0)[armchair[:, :28]].mean() for name, logits in fits.items()}
    assert legs["uniform, L2"] < min(0.5, legs["uniform, cross-entropy"]), f"the share of the legs found: {legs}"
    assert scores["uniform, cross-entropy"] < scores["near surfaces, L2"], f"points should matter more: {scores}"

endings = [np.mean(list(values.values())[-10:]) for values in curves.values.values()]
assert max(endings) < 1.2 * min(endings), f"the two curves should end close together: {endings}"

for name, network in trained.items():
    a, b = encode_voxels(network, shapes[:2])
    own, mixed = (Decoded(network, each).grid(64)[..., 3] > 127 for each in (a, Latent(a.shape, b.color)))
    assert iou(own, armchair) > 0.7, f"{name} should have memorised the armchair: {iou(own, armchair)}"
    assert name != "coupled" or iou(own, mixed) < 0.8, f"the exchange should wreck the geometry: {iou(own, mixed)}"

for four in swapped["decoupled"], recolored:
    for before, after in zip(four[:2], four[2:]):
        assert np.array_equal(before.vertices, after.vertices), "a colour vector moved a vertex"
        assert np.abs(before.colors - after.colors.astype(float)).mean() > 15, "the paint should change"

assert (model_config := t2s_lab.load("shape-imle").config).width == 3 * small.width, "not three times as wide"
assert (model_config.shape_dim, model_config.color_dim) == (32, 16), "the prose gives other sizes for the latent"
assert np.mean(overlaps) > 0.75 and names[np.argmin(overlaps)] == "rocker", f"the reconstructions' IoU: {overlaps}"

# After the exchange, the lowest quarter of each chair has the colour that the other's had.
feet = [np.median(each.colors[each.vertices[:, 1] < -0.25], 0) for each in recolored]
for own, other, exchanged in (feet[0], feet[1], feet[2]), (feet[1], feet[0], feet[3]):
    assert np.abs(exchanged - other).sum() < np.abs(exchanged - own).sum(), f"the frames' colours: {feet}"
