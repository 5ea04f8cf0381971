"""Values that every stage shares: lengths and paths, components, messages and findings."""
