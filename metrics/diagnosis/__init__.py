"""Why a number differs: tries presets, settings and mistakes through the same metric code."""
