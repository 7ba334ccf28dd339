"""The gate's options, and its reasons in words."""

from pydantic import Field

from etl.core.plugins import Options

from .subjects import Subject

REASONS = {
    "provenance": "Tiêu đề của đề không ghi đủ trường, năm hoặc môn",
    "labels": "Số thứ tự các bài bị thiếu",
    "points": "Điểm các bài hoặc các ý cộng lại không khớp",
    "unread": "Công thức, hình hoặc bản quét chưa được mô hình thị giác đọc",
    "addresses_model": "Đề có câu ra lệnh cho mô hình",
    "statement_latex": "Đề bài trống hoặc có LaTeX sai",
    "solution_latex": "Lời giải có LaTeX sai",
    "tiers": "Thiếu gợi ý, hướng giải hoặc lời giải",
    "not_prose": "Lời giải không phải tiếng Việt mạch lạc",
    "no_solution": "Mô hình không trả về lời giải hợp lệ",
    "key_disagrees": "Khác đáp án chính thức",
    "blind_disagrees": "Một lời giải độc lập ra đáp số khác",
    "unconfirmed": "Không có đáp án chính thức hay đáp số độc lập để đối chiếu",
    "low_score": "Điểm chấm thấp",
    "variance": "Các giám khảo chấm lệch nhau",
    "no_verdict": "Thiếu kết luận hợp lệ của giám khảo, kể cả về an toàn",
    "unfit_evaluator": "Có giám khảo chấm sai bài thử",
    "unsafe": "Có giám khảo cho là không an toàn với trẻ em",
}


class Rubric(Options):
    """The weight of each thing that evaluators score from 0 to 10."""

    statement_faithful: float = Field(1, ge=0)
    answer_right: float = Field(3, gt=0)
    reasoning_complete: float = Field(2, ge=0)
    fit_for_grade_9: float = Field(1, ge=0)


class GateRules(Options):
    rubric: Rubric = Rubric()
    """The weights of `statement_faithful`, `answer_right`, `reasoning_complete` and `fit_for_grade_9`."""
    threshold: float = Field(0.8, ge=0, le=1)
    """The least mean of the evaluators' scores."""
    max_variance: float = Field(0.01, ge=0)
    """Of those scores. 0.01 is a spread of one point in ten."""
    retries: int = Field(1, ge=0, le=5)
    """Further attempts, with the evaluators' remarks, before review."""
    spot_check_share: float = Field(0.1, ge=0, le=1)
    """Of published problems, also put in the review queue."""
    total_points: list[float] = Field([10, 20, 100], min_length=1)
    """What a whole paper's points may add up to."""
    publish_on_rubric: list[Subject] = []
    """Subjects whose problems are published with no key or blind answer to confirm them."""
