"""Compares the plugin with stock GCC on many programs."""
