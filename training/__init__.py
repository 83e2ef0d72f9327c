"""Recipes for the bundled models."""
