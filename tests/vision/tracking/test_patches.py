import numpy as np

from tallycam.vision.tracking.patches import windows_on


def test_changes_share_a_window_only_if_their_margins_meet():
    mask = np.zeros((100, 200), np.uint8)
    mask[2, 2] = mask[10, 20] = mask[20, 38] = mask[80, 150] = 1
    assert sorted(windows_on(mask, 10).tolist()) == [[0, 0, 49, 31], [140, 70, 161, 91]]
