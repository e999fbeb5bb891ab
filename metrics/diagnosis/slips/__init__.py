"""For each family of metrics, its settings and its known slips. A new slip is one entry."""

from . import classification, language, overlap

FAMILIES = {**classification.FAMILIES, **overlap.FAMILIES, **language.FAMILIES}
