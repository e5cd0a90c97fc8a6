"""The models by name: `load`, and the voxel GAN behind the interface of `Model`."""
