"""The framework: configuration, the plugin contract, the store and the job queue."""
