import shutil
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect

from metrics.models import hub
from tests.browser.steps import answer, box, choose, visit
from tests.server import serve
from tests.support import real_weights


@contextmanager
def mock_hub(folder, asked):
    class Files(BaseHTTPRequestHandler):
        def do_HEAD(self):
            asked.append(self.path)
            file = folder / self.path.rpartition("/")[2]
            self.send_response(200 if file.is_file() else 404)
            self.send_header("ETag", f'"{file.stem}"')
            self.send_header("X-Repo-Commit", folder.name)
            self.send_header("Content-Length", file.stat().st_size if file.is_file() else 0)
            self.end_headers()
            return file

        def do_GET(self):
            if (file := self.do_HEAD()).is_file():
                time.sleep(1)
                with file.open("rb") as content:
                    shutil.copyfileobj(content, self.wfile)

    with ThreadingHTTPServer(("127.0.0.1", 0), Files) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_the_download_waits_for_a_click_that_states_its_size(tab, tmp_path):
    asked = []
    with (
        mock_hub(real_weights(), asked) as endpoint,
        serve(environment={"HF_ENDPOINT": endpoint, "HF_HUB_CACHE": str(tmp_path)}) as server,
    ):
        visit(tab, f"{server.url}/perplexity?source=model")
        assert asked == []
        tab.get_by_role("button", name="Download SmolLM2-135M (271 MB)").click()
        expect(tab.get_by_text("Downloading 271 MB")).to_be_visible()
        expect(answer(tab)).to_contain_text("50.63", timeout=90_000)


def test_with_downloads_off_the_other_sources_work(tab, tmp_path):
    with serve(
        environment={hub.DOWNLOADS_VARIABLE: "off", "HF_HUB_CACHE": str(tmp_path)}
    ) as server:
        visit(tab, f"{server.url}/perplexity?source=model")
        expect(tab.get_by_role("alert")).to_contain_text("turned downloads off")
        tab.get_by_text("One word").click()
        choose(tab, "perplexity-came", "floor")
        expect(answer(tab)).to_contain_text("3.3333")


def test_a_long_text_does_not_freeze_another_visitor(tab, site):
    real_weights()
    other = tab.context.new_page()
    visit(other, f"{site}/counts")
    tab.goto(f"{site}/perplexity?source=model&text={'+dog' * 1000}&text2={'+cat' * 1000}")
    expect(tab.get_by_text("The model is reading")).to_be_visible()
    box(other, "counts-tp").fill("15")
    expect(answer(other)).to_contain_text("15 really are")
    expect(tab.get_by_text("The model is reading")).to_be_visible()
    expect(answer(tab)).to_contain_text("Bits per byte", timeout=180_000)
