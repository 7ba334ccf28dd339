"""The gateway to language models, for all pipelines."""
