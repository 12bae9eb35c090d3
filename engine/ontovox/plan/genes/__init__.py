"""Single-gene models: what a family history says of the subject's genotype, and so of their risk."""
