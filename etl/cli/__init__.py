"""The `thunhan` command."""
