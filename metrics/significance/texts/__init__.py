"""Two systems' texts, compared by paired bootstrap under any metric whose counts add up."""
