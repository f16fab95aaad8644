"""The phones' server, with no browser."""
