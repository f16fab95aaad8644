"""The asyncio shell around a node: its timer, and the threads for its disk, curve work and bots."""
