"""From a shape and a new caption to the edited latent."""
