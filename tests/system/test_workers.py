"""A worker runs jobs off the main loop, and shares a job only with those who asked before it began."""

import asyncio
import threading

import pytest

from buzzboard.base import NotFound
from buzzboard.system.workers import MAX_JOBS, Worker, on_main_loop


@pytest.fixture
async def worker():
    yield (worker := Worker("test"))
    worker.close()


class HeldJobs:
    """Each job gives the `value` that it found as it began, and ends only once `release` is set."""

    def __init__(self):
        self.value, self.begun, self.release = "old", asyncio.Queue(), threading.Event()

    async def __call__(self):
        found = self.value
        await on_main_loop(self.begun.put(threading.current_thread()))
        self.release.wait(30)
        return found


async def test_a_crowd_shares_one_job_but_never_one_that_began_before_it_asked(worker):
    jobs = HeldJobs()
    first = asyncio.create_task(worker.run(jobs, "url"))
    assert await jobs.begun.get() is not threading.current_thread()
    jobs.value = "new"
    crowd = [asyncio.create_task(worker.run(jobs, "url")) for _ in range(3 * MAX_JOBS)]
    await asyncio.sleep(0)
    crowd.pop(0).cancel()  # The one whose request made the job has gone.
    jobs.release.set()
    assert (await first, set(await asyncio.gather(*crowd)), jobs.begun.qsize()) == ("old", {"new"}, 1)


async def test_jobs_past_the_limit_are_refused_and_the_rest_are_done(worker):
    jobs = HeldJobs()
    jobs.release.set()
    answers = await asyncio.gather(*(worker.run(jobs) for _ in range(MAX_JOBS + 1)), return_exceptions=True)
    assert (answers.count("old"), answers[-1].code) == (MAX_JOBS, "busy")


async def test_a_failure_reaches_its_caller_and_the_next_job_still_runs(worker):
    async def fail():
        raise NotFound("No.")

    with pytest.raises(NotFound):
        await worker.run(fail)
    assert await worker.run(lambda: on_main_loop(asyncio.sleep(0, "done"))) == "done"


async def test_a_job_that_waits_for_the_disk_holds_up_no_other(worker):
    disk = asyncio.Event()
    stalled = asyncio.create_task(worker.run(lambda: on_main_loop(disk.wait())))
    assert await worker.run(lambda: asyncio.sleep(0, "done")) == "done"
    assert not stalled.done()
    disk.set()
    assert await stalled
