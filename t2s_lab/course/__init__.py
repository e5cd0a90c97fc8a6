"""What the lessons and assignments are built with."""
