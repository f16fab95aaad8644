"""Logs of protocol versions 1 and 2, which are read and never played. Only this package knows them.

An old log is folded by the rules that it was written under, so those must never change. What comes
out is a `Table` like any other, in which every seat has the points of its place.

|                            | version 1       | version 2          | version 3        |
| -------------------------- | --------------- | ------------------ | ---------------- |
| a host's election          | not shown       | signed             | signed           |
| the entry that is answered | not named       | named              | named            |
| the shuffle                | redone by seeds | proven             | proven           |
| the next deal              | made when ready | prepared           | prepared         |
| a dispute                  | stops the round | settled at once    | settled at once  |
| an absent seat             | passes          | may get a stand-in | passes           |
| a round closes             | after the seeds | after the seeds    | at its last move |
| points without a seed      | held            | held               | paid             |
"""
