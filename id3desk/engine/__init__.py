"""Scoring, growing and predicting, on numpy alone and without recursion."""
