"""Entity F1 for named-entity recognition (NER), where only an exactly matching span counts."""
