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
