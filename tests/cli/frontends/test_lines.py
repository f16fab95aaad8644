import asyncio
import os
import tracemalloc
from itertools import chain, repeat

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cli.frontends.lines import MAX_LINE, Lines


async def lines_of(chunks):
    chunks = iter(chunks)
    lines = Lines(lambda size: next(chunks, b""))
    read = []
    while (line := await lines.read()) is not None:
        read.append(line)
    assert await lines.read() is None
    return read


async def test_lines_come_whole_from_any_system_even_a_byte_at_a_time():
    data = "\ufeffQ♦\r\n\n８ ８\nlast".encode()
    assert await lines_of(bytes([byte]) for byte in data) == ["Q♦", "", "８ ８", "last"]


async def test_an_endless_line_is_cut_and_takes_no_memory():
    tracemalloc.start()
    try:
        lines = await lines_of(chain(repeat(b"7" * MAX_LINE, 2500), [b"\npass\n"]))
        assert tracemalloc.get_traced_memory()[1] < 1_000_000
    finally:
        tracemalloc.stop()
    assert lines == ["7" * MAX_LINE, "pass"]


@settings(max_examples=50, deadline=None, derandomize=True, database=None)
@given(st.lists(st.binary(min_size=1), max_size=5))
def test_any_bytes_give_one_line_for_each_line_break(chunks):
    lines = asyncio.run(lines_of([*chunks, b"\n"]))
    assert len(lines) == b"".join(chunks).count(b"\n") + 1


async def test_a_read_that_is_given_up_loses_no_line():
    reading, writing = os.pipe()
    lines = Lines(lambda size: os.read(reading, size))
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(lines.read(), 0.01)
    os.write(writing, b"pass\n")
    assert await lines.read() == "pass"
    os.close(reading)
    os.close(writing)


def test_a_line_that_comes_after_its_loop_has_closed_goes_to_the_next():
    reading, writing = os.pipe()
    lines = Lines(lambda size: os.read(reading, size))
    with pytest.raises(TimeoutError):
        asyncio.run(asyncio.wait_for(lines.read(), 0.01))
    os.write(writing, b"one\ntwo\n")
    assert [asyncio.run(asyncio.wait_for(lines.read(), 60)) for _ in range(2)] == ["one", "two"]
    os.close(reading)
    os.close(writing)
