"""The components that a pipe game prints."""
