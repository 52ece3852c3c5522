"""The spreadsheet editor."""
