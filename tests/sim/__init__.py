"""A seeded world of machines, disks and links, in which the real `Node` runs."""
