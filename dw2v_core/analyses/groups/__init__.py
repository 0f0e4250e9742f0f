"""Who means what: how groups of speakers differ in their use of a word."""
