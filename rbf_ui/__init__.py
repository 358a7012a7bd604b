"""The app: what its pages share, and each lesson's pictures."""
