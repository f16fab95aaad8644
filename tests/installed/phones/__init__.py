"""The page in real browsers, which reach the program from another network namespace."""
