"""Renders a scene at a time into a frame, in layers. Nothing here does I/O or reads a clock."""
