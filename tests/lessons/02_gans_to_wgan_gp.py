from t2s_lab.gan.toys import modes_covered

assert np.isclose(losses.discriminator_loss(torch.zeros(4), torch.zeros(4)), 2 * np.log(2))
distances = [frame.distance for frame in frames.values()]
assert distances[-1] < 0.6 * distances[0], distances
assert value(best) > max(value(best + 0.02), value(best - 0.02))

assert gradients["minimax"][199] < max(gradients["minimax"].values()) / 100 and gradients["non-saturating"][199] > 1
assert modes_covered(usual[600].fake) <= 4
assert extreme["wgan-clip"] > 0.4 and extreme["wgan-gp"] < 0.1, extreme

estimate = np.mean(list(curves.values["critic's estimate"].values())[-100:])
assert estimate > exact and abs(estimate / predicted - 1) < 0.12, (estimate, exact, predicted)

assert modes_covered(finish["wgan-gp"].fake) >= 5
assert finish["wgan-gp"].distance < 0.7 * finish["non-saturating"].distance

# The first explorer, over its whole range. The JSD stops rising where the piles part.
for width in np.linspace(0.5, 5, 10):
    for gap in GAPS:
        real, fake = pile(0, width), pile(gap, width)
        assert np.isclose(wasserstein_on_line(real, fake, PLACES), gap, atol=0.005), (gap, width)
        assert np.isinf(kl_divergence(real, fake)) == (gap > 0), (gap, width)
        assert gap < width or np.isclose(js_divergence(real, fake), np.log(2)), (gap, width)
