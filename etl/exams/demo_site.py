"""A small study site of invented papers, for `thunhan exams demo`."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import docx

_TARGETS = """targets:
  - {id: demo, school: khtn, year_from: 2024, year_to: 2026, subjects: [toan], specialized_subjects: [toan]}
"""
_SOURCES = """sources:
  - {id: demo, name: Demo, kind: site_hoc_lieu, base_url: "%s", delay_seconds: 0.1, allow_private_address: true}
"""


def _paper(year: int, round: int, exam: str = "ĐỀ THI TUYỂN SINH") -> list[str]:
    n = year % 100 + round
    return [
        "TRƯỜNG THPT CHUYÊN KHOA HỌC TỰ NHIÊN (bài bịa ra để dùng thử)",
        f"{exam} VÀO LỚP 10 NĂM {year}",
        f"Môn thi: TOÁN (vòng {round})",
        f"Câu 1. (4 điểm) Giải phương trình $x^2 - {n + 1}x + {n} = 0$.",
        f"Câu 2. (3 điểm) Tính giá trị của biểu thức $\\sqrt{{{n * n}}} + \\frac{{1}}{{2}}$.",
        f"Câu 3. (3 điểm) Chứng minh rằng $n^3 + {6 * n - 1}n$ chia hết cho 6 với mọi số nguyên $n$.",
        "HẾT",
    ]


def _word(lines: list[str]) -> bytes:
    document = docx.Document()
    for line in lines:
        document.add_paragraph(line)
    document.save(buffer := io.BytesIO())
    return buffer.getvalue()


def _page(title: str, body: str) -> bytes:
    return f'<!doctype html><meta charset="utf-8"><h1>{title}</h1><article>{body}</article>'.encode()


def _pages() -> dict[str, bytes]:
    key = [
        "HƯỚNG DẪN CHẤM",
        "Câu 1. Hai nghiệm là 1 và 27.",
        "Câu 2. Kết quả là 27,5.",
        "Câu 3. Dùng tích ba số liên tiếp.",
    ]
    typed = "".join(
        f"<p>{line}</p>" for line in [*_paper(2024, 2), "Lời giải", "Câu 1. Lời giải này của trang web không được lưu."]
    )
    posts = {
        "Đề thi vào lớp 10 chuyên KHTN 2025 môn Toán vòng 2, có đáp án": '<a href="/tep/1.docx">Tải về</a>',
        "Đề thi vào lớp 10 chuyên KHTN 2025 môn Toán vòng 1": '<a href="/download.ashx?id=2">Tải về</a>',
        "Đề thi vào lớp 10 chuyên KHTN 2024 môn Toán vòng 2": typed,
        "Đề thi vào lớp 10 chuyên KHTN 2026 môn Toán vòng 2": '<a href="/cam/3.docx">Tải về</a>',
        "Đề thi vào lớp 10 chuyên KHTN 2026 môn Toán vòng 1": '<a href="/tep/4.docx">Tải về</a>',  # in truth a mock
        "Đề thi thử vào lớp 10 chuyên KHTN 2024 môn Toán vòng 1": "",
        "Chuyên đề bất đẳng thức ôn thi vào lớp 10": "",
    }
    return {f"/bai/{number}.html": _page(*post) for number, post in enumerate(posts.items())} | {
        "/": _page(
            "Trang thử", "".join(f'<p><a href="/bai/{n}.html">{title}</a></p>' for n, title in enumerate(posts))
        ),
        "/robots.txt": b"User-agent: *\nDisallow: /cam/\n",
        "/sitemap.xml": b"<urlset></urlset>",
        "/tep/1.docx": _word(_paper(2025, 2) + key),
        "/download.ashx?id=2": _word(_paper(2025, 1)),
        "/tep/4.docx": _word(_paper(2026, 1, "ĐỀ THI THỬ")),
    }


def declare_demo(home: Path, url: str) -> None:
    (home / "targets.yaml").write_text(_TARGETS)
    (home / "sources.yaml").write_text(_SOURCES % url)


@contextmanager
def demo_site(port: int = 0) -> Iterator[str]:
    pages = _pages()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response(200 if self.path in pages else 404)
            self.end_headers()
            self.wfile.write(pages.get(self.path, b""))

        def log_message(self, format: str, *arguments: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", port), Handler) as server:
        Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
