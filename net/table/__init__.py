"""The table: committed commands folded into one state, the same on every node. It has no clock."""
