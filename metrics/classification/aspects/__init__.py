"""Models that may answer None, with or without a sentiment for each label."""
