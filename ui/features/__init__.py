"""What the frame adds to every page."""
