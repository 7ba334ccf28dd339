"""Photographs the console's pages with the samples loaded: `python -m tools.screenshots FOLDER`."""

import socket
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from etl.imaging.chromium import find_chromium

SAMPLES = Path(__file__).parent.parent / "samples"
_OFFLINE = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


def _tour(page: Page, link: str, folder: Path) -> None:
    site = link.partition("/setup")[0]
    page.goto(link)
    page.screenshot(path=folder / "setup.png")
    page.get_by_label("Tên đăng nhập").fill("vanthu")
    page.get_by_label("Mật khẩu").fill("for the pictures")
    page.keyboard.press("Enter")
    page.locator("#files").set_input_files([*sorted(SAMPLES.iterdir()), Path(sys.executable).with_name("thunhan")])
    page.locator("#rows .to-review:visible").nth(3).wait_for(timeout=120_000)
    page.screenshot(path=folder / "intake.png")
    review = page.locator("#rows li", has_text="anh-chup").locator(".to-review").get_attribute("href") or ""
    paths = {
        "review": review,
        "document": review.removesuffix("/review"),
        "search": "/search?q=kinh phi",
        "accounts": "/admin/accounts",
    }
    for name, path in (
        paths | {name: f"/{name}" for name in ("documents", "reviews", "notices", "admin", "me")}
    ).items():
        page.goto(site + path, wait_until="networkidle")
        page.screenshot(path=folder / f"{name}.png")
    page.set_viewport_size({"width": 390, "height": 800})
    for name, path in (("review", review), ("documents", "/documents")):
        page.goto(site + path, wait_until="networkidle")
        page.screenshot(path=folder / f"phone-{name}.png")


def main(folder: Path) -> None:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        command = [sys.executable, "-m", "etl.cli", "serve", "--no-gate", f"--home={home}", f"--port={port}"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                browser = playwright.chromium.launch(executable_path=find_chromium(), args=_OFFLINE)
                _tour(
                    browser.new_page(viewport={"width": 1366, "height": 800}),
                    server.stdout.readline().split()[-1],
                    folder,
                )
            finally:
                server.terminate()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
