gaps = torch.cdist(tables, tables).topk(2, largest=False).values[:, 1]  # from each table to its nearest neighbour
nearest = (tables - average).norm(dim=1).min()
assert nearest > gaps.median() / 2, (nearest, gaps.median())  # no table lies at the average

covered = list(map(modes_covered, snapshots.values()))
assert min(covered) <= 4, covered
assert candidates.grad[0].any(dim=1).tolist() == [False, True, False]

assert by_m[1].norm(dim=1).mean() < 0.3
assert modes_covered(by_m[40]) == 8 and 0 < off_modes(by_m[40]) < off_modes(by_m[10]), list(map(score, by_m.values()))
variety = samples.std(0).mean() / tables.std(0).mean()
assert 0.2 < variety < 0.9, variety  # more than the average's none, and less than the data's

assert by_steps[1].norm(dim=1).mean() < 0.8
assert modes_covered(by_steps[16]) == 8 and off_modes(by_steps[16]) < off_modes(by_m[10]) - 0.15, score(by_steps[16])
assert results.difference("imle_cyclic", "cyclic", "fpd").interval[1] < 0
