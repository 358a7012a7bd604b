"""Real problems: bank marketing, forecasting and anomalies."""
