"""A word's senses: found by clustering or taught by example, then checked and counted.

It is not called `senses`, because importing a subpackage of that name would hide the function `dw2v_core.senses`.
"""
