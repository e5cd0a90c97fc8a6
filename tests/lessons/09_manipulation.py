assert np.mean(overlaps) < 0.95, overlaps
for edit, latent in zip(edits, by_hand.values()):
    assert torch.allclose(edit.latent, latent.vector()[0].cpu(), atol=1e-3)  # the library does what the lesson did

losses = list(cyclic_curves.values["cyclic"].values())
assert losses[-1] < 0.9 * losses[0], losses
assert results.difference("edit_cyclic", "edit_baseline3", "geometry_kept").interval[0] > 0

assert torch.allclose(unpaired, paired + bias, atol=1e-4)
assert widths["unpaired"][3] > widths["paired"][3] + 0.05, widths
errors = [(change - changes)[unseen].square().mean() for change in (editor(bare), paired, unpaired)]
assert errors[0] < errors[1] < errors[2], errors
assert torch.equal(chain[0].shape_latent, chain[1].shape_latent)
