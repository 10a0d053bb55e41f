"""Threads, worker processes, the job queue, Dask and the memory budget."""
