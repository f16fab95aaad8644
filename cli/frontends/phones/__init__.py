"""Seats for phones: a web page on the home network, served by a player's own program."""
