"""What each notebook imports.

A chapter is a package: `figures` draws, `checks` marks the exercises, and a third module, if there
is one, holds the maths beneath them. Its `__init__` lists what the notebook and its tests use.
"""
