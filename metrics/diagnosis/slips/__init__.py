"""For each family of metrics, its settings and its known slips. A new slip is one entry."""

from . import bleu, classification, language, rouge

FAMILIES = {**classification.FAMILIES, **bleu.FAMILIES, **rouge.FAMILIES, **language.FAMILIES}
