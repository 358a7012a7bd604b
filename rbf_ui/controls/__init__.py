"""Settings: their kinds, their links and their widgets."""
