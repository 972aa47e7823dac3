"""Fits and measures what the tracer sees. docs/reader.md has the commands."""
