from t2s_lab.evaluation.ablations.findings import verdict

assert ours["iou"] < 0.6 and ours["r_precision"] > 0.6, ours
assert lifted["iou"] < 0.6 and confetti["emd"] < 1e-6, (lifted, confetti)
assert blob["iou"] > 0.5 * ours["iou"] and blob["accuracy"] == 1, (blob, ours)

assert catalog["inception_score"] > best["inception_score"] and catalog["fpd"] > best["fpd"], (catalog, best)
assert parrot["fpd"] < 1.5 * best["fpd"] and parrot["r_precision"] < 0.2, (parrot, best)
assert distances == sorted(distances, reverse=True), distances

assert forged["embedding_mse"] < best["embedding_mse"] and forged["r_precision"] > best["r_precision"], forged
assert forged["fpd"] > 3 * best["fpd"], (forged, best)

kept = {row: results.score(row, "r_precision_2").mean for row in TABLES["edits"].rows}
assert kept["edit_none"] == max(kept.values()), kept

for better, worse, metric, outcome in [
    ("imle_wlst", "shape_imle", "part_color", "holds"),
    ("imle_wlst", "shape_imle", "r_precision", "holds"),
    ("imle_cyclic", "latent_gan", "r_precision", "holds"),
    ("imle_cyclic", "latent_gan", "whole", "holds"),
    ("imle_cyclic", "latent_gan", "fpd", "not shown"),
    ("imle_cyclic", "imle_wlst", "r_precision", "not shown"),
    ("imle_cyclic", "fc_imle", "r_precision", "not shown"),
    ("flow", "imle_cyclic", "fpd", "holds"),
    ("v1", "stage1", "fpd", "reversed"),
    ("v1", "v0", "embedding_mse", "reversed"),
    ("edit_cyclic", "edit_baseline3", "geometry_kept", "holds"),
]:
    found = verdict(results.difference(better, worse, metric), metric not in ("fpd", "embedding_mse"))
    assert found == outcome, f"the prose is out of date on {better} against {worse}: {metric} is now {found!r}"
