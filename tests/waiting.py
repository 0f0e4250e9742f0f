"""Waiting for another process, with an end."""

import time

import pytest

from dw2v_core.training import jobs


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            pytest.fail(f"still waiting after {seconds} seconds")
        time.sleep(0.02)


def ended_job(name):
    wait_until(lambda: jobs.statuses()[name].state != "running")
    return jobs.statuses()[name]
