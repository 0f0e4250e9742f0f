"""An occurrence in its context → a vector, from the corpus's own contexts or from a language model."""
