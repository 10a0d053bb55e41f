import threading
from concurrent.futures import ThreadPoolExecutor

from boruta_lab.runtime.threads import parallel_map, thread_count


def test_quick_tasks_do_not_queue_behind_slow_ones():
    begun, finish = threading.Semaphore(0), threading.Event()

    def slow(_):
        begun.release()
        return finish.wait(30)

    with ThreadPoolExecutor(1) as visitor:
        many = range(4 * thread_count())
        waiting = visitor.submit(list, parallel_map(slow, many, slow_tasks=True))
        for _ in range(thread_count()):
            begun.acquire()
        assert list(parallel_map(abs, many)) == list(many)
        finish.set()
        assert all(waiting.result())
