"""Model + gold set → scores: section 6 of the paper."""
