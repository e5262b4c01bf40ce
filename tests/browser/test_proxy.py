"""A class behind a real nginx, with HTTPS and a sub-path, set up as the hosting guide says."""

import shlex
import shutil
import socket
import subprocess

import pytest
from playwright.sync_api import expect

from docs.manual import examples
from serving import eventually, free_port

CONFIGURATION = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    access_log access.log;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
    uwsgi_temp_path .; scgi_temp_path .;
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate certificate.pem; ssl_certificate_key key.pem;
        {location}
    }}
}}"""
CERTIFY = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost"


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def proxied(start_server, tmp_path):
    """The site, and the presenter's link as the server printed it."""
    nginx = shutil.which("nginx") or pytest.skip("nginx is not installed")
    (command,) = (text for text in examples("sh", "hosting").values() if "--root-path" in text)
    server, port = start_server(*shlex.split(command)[2:]), free_port()
    location = next(iter(examples("nginx").values())).replace(":8000", f":{server.port}")
    (tmp_path / "nginx.conf").write_text(CONFIGURATION.format(port=port, location=location))
    files = ["-keyout", "key.pem", "-out", "certificate.pem"]
    subprocess.run([*CERTIFY.split(), *files], cwd=tmp_path, check=True, capture_output=True)
    with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as proxy:
        try:
            eventually(lambda: is_listening(port))
            yield (
                f"https://127.0.0.1:{port}/course/rl",
                server.output().split("#token=")[1].split()[0],
            )
        finally:
            proxy.terminate()


def test_the_page_the_api_downloads_and_sockets_all_work(proxied, new_tab, tmp_path):
    site, token = proxied
    projector, phone = (new_tab(site, ignore_https_errors=True) for _ in range(2))
    projector.page.goto(f"{site}/#token={token}")
    phone.page.goto(f"{site}/#/follow")
    projector.press("Class 1")
    expect(projector.page.locator(".address")).to_have_text(f"{site}/#/follow")
    projector.press("Close")

    projector.open("car")
    projector.press("Step")
    expect(phone.progress).to_contain_text("1 step")
    phone.page.get_by_role("link", name="Try it yourself").click()
    phone.press("Step")
    expect(phone.progress).to_contain_text("2 steps")
    phone.press("Download")
    assert phone.download(phone.page.get_by_role("button", name="Values")).read_text()

    (cookie,) = projector.page.context.cookies()
    assert (cookie["secure"], cookie["httpOnly"], cookie["path"]) == (True, True, "/course/rl")
    log = (tmp_path / "access.log").read_text()
    assert "/course/rl/api/visit" in log
    assert token not in log
