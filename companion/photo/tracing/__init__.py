"""The tracer's eyes: finds the cities and tracks on a straightened photo of an empty board."""
