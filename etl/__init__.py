"""thunhan: a plugin-based ETL framework."""
