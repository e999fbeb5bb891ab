"""Why a number differs: tries presets, settings and slips through the same metric code."""
