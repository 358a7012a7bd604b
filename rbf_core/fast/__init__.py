"""The textbook's results for large tables and sweeps: blocks, factorizations, compiled loops."""
