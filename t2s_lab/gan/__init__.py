"""Fukamizu et al.'s two-stage voxel GAN, and the theory that it stands on."""
