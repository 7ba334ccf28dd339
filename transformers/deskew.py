"""The step `deskew`."""

from typing import ClassVar

from pydantic import Field

from etl.core import events
from etl.core.plugins import Step, Values, Work
from etl.reading.values import SCANS, Scan

_NOTICEABLE_DEGREES = 0.2


class Deskew(Step):
    """Turns each picture upright and sets it straight. If that fails, the page is read as it is."""

    max_degrees: float = Field(15, ge=0, le=45)
    """The greatest skew to look for."""

    needs: ClassVar[Values] = (SCANS,)
    gives: ClassVar[Values] = (SCANS,)

    def run(self, work: Work) -> None:
        work[SCANS] = map(self._set_upright, work[SCANS])

    def _set_upright(self, scan: Scan) -> Scan:
        import cv2

        from etl.imaging.orientation import find_orientation

        if scan.picture is None:
            return scan
        try:
            turn, skew = find_orientation(scan.picture, self.max_degrees)
            skew = round(skew, 2) if abs(skew) >= _NOTICEABLE_DEGREES else 0
            turned = scan.picture.turned(turn)
            scan.picture, scan.page.turn, scan.page.skew = turned.straightened(skew) if skew else turned, turn, skew
        except (cv2.error, ValueError) as error:
            events.log("ocr.deskew.failed", page=scan.page.number, message=str(error))
        return scan
