"""Words: general English, a domain's names, and the matching of a reply to their phrases."""
