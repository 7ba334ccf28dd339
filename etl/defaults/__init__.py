"""The YAML files that the package carries: links to those at the top of the repository."""
