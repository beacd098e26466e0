"""Each module here has `generate(seed: int) -> str`, which returns a C program that is free of
undefined behaviour and prints a checksum. The module's name is the name of its suite."""
