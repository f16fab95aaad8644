"""The table: identity, the fair deal, the replicated log, links and discovery. Not public API."""
