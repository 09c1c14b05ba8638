"""The `rasa-cqg` command."""
