"""The inside of a worker process: calls arrive on standard input, and replies go back."""

import os
import pickle
import queue
import signal
import threading
import traceback
from typing import Any, BinaryIO

from boruta_lab.errors import InputError

Request = tuple[bytes, list[bytearray]]  # a pickled call, and the contents of its arrays


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the app, which then ends this
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must stay out of the replies
    # On Windows a library cannot load while a thread waits on standard input itself.
    calls = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    requests: queue.SimpleQueue[Request] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(calls, requests), daemon=True).start()
    while True:
        _answer(requests.get(), replies)


def _listen(calls: BinaryIO, requests: "queue.SimpleQueue[Request]") -> None:
    """The pipe closes when the app ends, however it ends, and so does this, even in mid-call."""
    try:
        while True:
            requests.put(pickle.load(calls))
    finally:
        os._exit(0)


def _answer(request: Request, replies: BinaryIO) -> None:
    def send(kind: str, value: Any) -> None:
        replies.write(pickle.dumps((kind, value)))
        replies.flush()

    try:
        function, arguments = pickle.loads(request[0], buffers=request[1])
        send("result", function(lambda value: send("report", value), *arguments))
    except InputError as error:
        send("error", error)
    except MemoryError:
        send("error", MemoryError())
    except Exception:
        send("error", RuntimeError(f"In a worker process:\n{traceback.format_exc()}"))


if __name__ == "__main__":
    serve()
