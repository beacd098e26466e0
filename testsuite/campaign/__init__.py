"""The long tests, in stages."""
