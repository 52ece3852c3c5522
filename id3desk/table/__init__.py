"""Tables as immutable columns, what their cells mean, and reversible edits."""
