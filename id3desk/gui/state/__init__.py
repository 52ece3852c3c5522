"""The open document and all that is worked out from it. No widget lives here."""
