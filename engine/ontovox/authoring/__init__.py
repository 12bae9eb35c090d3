"""Tools for the authors of domains, who never need to write Python."""
