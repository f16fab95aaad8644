"""The LAN: finding tables by mDNS, and a mesh of authenticated, encrypted TCP links.

`station` is a node's way in, and `browser` and `probe` are a visitor's. `frames`, `channel` and
`book` hold the rules of the protocol and do no I/O.
"""
