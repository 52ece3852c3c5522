"""Reading tables from files and the clipboard, and the project file."""
