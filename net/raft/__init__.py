"""A signed, hash-chained Raft log of opaque commands. It knows nothing of cards."""
