"""Tracing a board from a photo: the owner's draft, where it is kept, and the edition made of it."""
