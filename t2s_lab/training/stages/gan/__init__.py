"""The voxel GAN's stages."""
