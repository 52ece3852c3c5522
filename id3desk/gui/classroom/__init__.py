"""Stepping through the algorithm, building by hand, practising and setting exercises."""
