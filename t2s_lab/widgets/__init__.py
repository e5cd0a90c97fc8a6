"""What a notebook shows: the 3D viewer and the training monitor."""
