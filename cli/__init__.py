"""The person: commands, screens, front ends and translations. Not public API."""
