"""Panels that several lessons draw: maps, curves and the network."""
