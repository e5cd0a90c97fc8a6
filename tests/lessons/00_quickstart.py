assert len(fine.faces) > 50 * len(coarse.faces)
assert not changed.any()
assert model.open(saved).caption == fourth.caption
