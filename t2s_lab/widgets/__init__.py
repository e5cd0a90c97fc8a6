"""What a notebook shows: 3D views, the studio, the lessons' explorers and the training monitor."""
