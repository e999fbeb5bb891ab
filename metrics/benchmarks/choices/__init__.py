"""One multiple-choice question, marked by the log-probability of each option."""
