"""Readers of other programs' files, one module for each format.

A map format has `recognises` and `read`, and is listed in `maps.FORMATS`. Any other kind of file
gets a branch in `import_export/importing.py`.
"""
