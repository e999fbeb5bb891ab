"""chrF: an F-score of character n-grams (Popović 2015), as sacrebleu works it out."""
