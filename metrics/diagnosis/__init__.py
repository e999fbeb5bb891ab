"""Finding why a number differs from ours, by rescoring under presets, settings and mistakes."""
