assert wrong[2] == min(wrong), f"the chair with no legs should have the fewest wrong voxels: {wrong}"
assert moved[2] > 3 * max(moved[:2]), f"losing the legs should move the latent far the most: {moved}"

assert floors[0] > 3 * floors[-1], f"a coarse grid should damage the true chair's latent: {floors}"
assert losses["against f"] > 2 * losses["against f through the same grid"], f"mostly the grid's doing: {losses}"
assert cyclic_loss(recode(shipped, true_fields, len(shapes), 16), target) < 1e-6, "a perfect decoder should score 0"

assert reached == {"encoder": False, "shape_decoder": True, "color_decoder": True, "text latent": True}, reached

endings = {name: list(values.values())[-1] for name, values in curves.values.items()}
assert endings["alone"] < endings["on"] < 0.7 * endings["off"], f"the cyclic loss at the end: {endings}"
overlaps = {name: np.mean([overlap for _, overlap in each]) for name, each in history[max(history)].items()}
assert overlaps["on"] > overlaps["off"] + 0.03, f"the cyclic loss should raise the mean IoU: {overlaps}"

change = results.difference("cyclic", "wlst", "whole")
assert change.interval[1] < 0, f"section 6 says that clearly fewer shapes are whole: {change}"
for metric in "iou", "r_precision", "whole":
    change = results.difference("imle_cyclic", "imle_wlst", metric)
    assert abs(change.mean) < 0.04, f"section 6 says that {metric} changes little with IMLE: {change}"
