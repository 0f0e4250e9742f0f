"""Files → dated documents → periods → token ids; passages."""
