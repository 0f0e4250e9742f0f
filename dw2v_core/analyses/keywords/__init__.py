"""Text → graph of words → keywords (Tixier et al., 2016; Wang et al., 2014)."""
