"""Readers of other programs' files, one module for each format.

A reader turns a file's contents into a `Reading`, and is listed in `incoming/readers.py`.
A map format has `recognises` and `read`, and is listed in `maps.FORMATS`.
"""
