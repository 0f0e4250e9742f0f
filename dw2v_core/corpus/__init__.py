"""Dated documents → periods → token ids."""
