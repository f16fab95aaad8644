"""One module for each command, loaded only when it is run. Each has `run(options) -> int`."""
