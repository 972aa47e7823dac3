"""Reads the trains and stations in a picture of a board. Importing it does not load OpenCV."""
