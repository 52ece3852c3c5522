"""Small widgets, colours and preferences that every part of the window shares."""
