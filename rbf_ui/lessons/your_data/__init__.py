"""The page for a visitor's own table."""
