import asyncio
from types import SimpleNamespace

from buzzboard.scale.calibration import Calibrator


async def test_a_calibration_that_is_left_gives_the_scale_back():
    lent = asyncio.Queue()
    calibrator = Calibrator(
        SimpleNamespace(scale=SimpleNamespace(connected=True), divert_to=lent.put_nowait), timeout_s=0
    )
    await calibrator.act({"action": "begin", "check_grams": 5})
    assert lent.get_nowait() is not None
    async with asyncio.timeout(5):
        assert (await lent.get(), calibrator.state) == (None, None)
