"""The two servers as `rasa-cqg chat` and `serve` start them, each in a child process."""
