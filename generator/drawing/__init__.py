"""The one drawing model that every writer draws from: nodes, photos and colours."""
