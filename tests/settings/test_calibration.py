import asyncio
from types import SimpleNamespace

from buzzboard.setup._calibration import Calibrator


async def test_a_calibration_that_is_left_gives_the_scale_back():
    lent = asyncio.Queue()
    calibrator = Calibrator(SimpleNamespace(scale=SimpleNamespace(connected=True), lend=lent.put_nowait), patience_s=0)
    await calibrator.act({"action": "begin", "check_grams": 5})
    assert lent.get_nowait() is not None
    assert (await asyncio.wait_for(lent.get(), 5), calibrator.state) == (None, None)
