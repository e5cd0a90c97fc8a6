"""The priors, which draw a latent for a caption, behind one interface."""
