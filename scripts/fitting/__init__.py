"""Fits the picture reader's two networks, and measures them. docs/reader.md says how."""
