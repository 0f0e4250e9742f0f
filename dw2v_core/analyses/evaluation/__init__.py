"""Model + test set → scores: section 6 of the paper."""
