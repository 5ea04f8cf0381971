"""What the page can ask of the service. Importing a module adds its routes."""
