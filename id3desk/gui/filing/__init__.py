"""Opening, saving and recovering the document."""
