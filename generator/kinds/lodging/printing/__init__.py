"""The components that a lodging game prints."""
