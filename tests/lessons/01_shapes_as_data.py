assert filled(grid).mean() < 1 / 10
assert 1.9 < slope < 2.1, slope
assert mesh.trimesh().is_watertight
assert len(faces) == 8 and np.allclose(np.linalg.norm(vertices - 1, axis=1), 0.25)
assert len(stairs.faces) == len(smooth.faces) and errors[0] > 5 * errors[1], errors
assert score > 0.85 and weights < grid.size / 100, (score, weights)
assert data.records[38].split != "train" and shared_score > 0.6, shared_score
assert len(fitting) >= 6, fitting
