"""The fair deal: commit, shuffle, lock, deal, play and reveal, with no dealer to trust."""
