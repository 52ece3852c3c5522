"""The four panels: data, ranking, tree and working."""
