"""The baseline of `benchmarks.phones`: a bare aiohttp long poll, with no game, guard or disk.

A tap wakes every waiting poll, and each gets a ready-made view of the size that the tap names.
"""

import asyncio
import json

from aiohttp import web

PORT = 8080

moved = asyncio.Event()
version, view = 0, b""


def show(number: int, size: int) -> None:
    global version, view
    shown = {"version": number, "log": [{"number": number}], "padding": "x" * size}
    version, view = number, json.dumps({"view": shown}).encode()
    moved.set()
    moved.clear()


async def answer(request: web.BaseRequest) -> web.Response:
    asked = await request.json()
    if request.path == "/input":
        show(version + 1, asked["size"])
    elif asked["after"] == version:
        await moved.wait()
    return web.Response(body=view, content_type="application/json")


async def main() -> None:
    show(0, 0)
    server = await asyncio.get_running_loop().create_server(web.Server(answer), "0.0.0.0", PORT)
    print('{"event": "listening"}', flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(main())
