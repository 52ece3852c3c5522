"""The engine's results in words and formulas, as data that any front can render."""
