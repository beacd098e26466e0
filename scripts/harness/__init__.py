"""What the benchmark, demonstration and differential scripts share."""
