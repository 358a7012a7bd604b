"""Generated and bundled data sets, and drawings."""
