"""Results written out as text, code, JSON, tables and pictures."""
