from t2s_lab.course.miniature import PAINTS

assert plain[1] > plain[0] and learned[0] > learned[1] + 0.1, (plain, learned)
assert costs_before[0] < costs_before[1] / 4 and costs_after[0] > 2 * costs_before[0], (costs_before, costs_after)

for fakes in off, on:
    paints = torch.cdist(losses.color_moments(fakes)[0], fakes.new_tensor(list(PAINTS.values()))).argmin(1)
    kinds = (F.normalize(fakes[:, 3].flatten(1)) @ F.normalize(toys[[0, 3], :, 3].mean(1).flatten(1)).T).argmax(1)
    assert paints.tolist() == [0, 1, 2, 0, 1, 2] and kinds.tolist() == [0, 0, 0, 1, 1, 1], (paints, kinds)

of_the_mean = toy_error(toys.mean(1), toys)
without, with_critic = (sum(list(errors.values())[-40:]) / 40 for errors in curves.values.values())
assert without > 0.85 * of_the_mean, (without, of_the_mean)
assert with_critic < 0.75 * of_the_mean, (with_critic, of_the_mean)
assert SCALE == 1 or (second - 0.5).abs().mean() < 0.45, f"a longer run should begin to use both designs: {second}"

assert (losses.color_moments(grids)[0].argmax(1) == 1).all(), "not all are green"
assert torch.pdist((grids[:, 3] > 0.5).flatten(1).float(), p=1).min() > 100, "two seeds gave the same chair"
