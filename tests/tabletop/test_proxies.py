"""The recipes in docs/hosting.md, run for real, with only their addresses changed."""

import json
import ssl

import httpx
import pytest
from PIL import Image
from websockets.sync.client import connect

from tests.campaigns.pictures.test_maps import encoded
from tests.cast import Cast
from tests.process import Remote
from tests.services import Service, certify_localhost, free_port, program
from tests.tabletop.test_docs import blocks


def recipe(language):
    (block,) = blocks("docs/hosting.md", language)
    return block


class Proxy(Service):
    def __init__(self, upstream):
        self.upstream = upstream

    def prepare(self):
        certify_localhost(self.folder)
        configuration = self.configuration().replace("127.0.0.1:8000", f"127.0.0.1:{self.upstream}")
        (self.folder / "config").write_text(configuration)


class Nginx(Proxy):
    def configuration(self):
        site = recipe("nginx").replace("/etc/letsencrypt/live/play.example.org", str(self.folder))
        site = site.replace("listen 443", f"listen 127.0.0.1:{self.port}")
        site = site.replace("listen 80", f"listen 127.0.0.1:{free_port()}")
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        return f"daemon off; pid pid; events {{}} http {{ access_log off; {scratch} {site} }}"

    def command(self):
        return [program("nginx"), "-p", self.folder, "-c", "config", "-e", "log"]


class Caddy(Proxy):
    def configuration(self):
        ours = f"localhost:{self.port} {{\nbind 127.0.0.1\ntls fullchain.pem privkey.pem"
        site = recipe("caddy").replace("play.example.org {", ours)
        return f"{{\nadmin off\nauto_https off\nocsp_stapling off\n}}\n{site}"

    def command(self):
        return [program("caddy"), "run", "--config", "config", "--adapter", "caddyfile"]


@pytest.mark.parametrize("kind", [Nginx, Caddy])
def test_a_recipe_carries_sign_up_sockets_uploads_and_each_visitors_address(
    kind, tmp_path, started_once
):
    server = started_once.copy_to(
        tmp_path, BULKHEAD_TRUSTED_PROXIES="127.0.0.1", BULKHEAD_RATE_LIMITS=""
    )
    server.port = free_port()
    with kind(server.port) as proxy:
        url = server.environment["BULKHEAD_URL"] = f"https://localhost:{proxy.port}"
        trust = ssl.create_default_context(cafile=proxy.folder / "fullchain.pem")

        def visitor(address):
            transport = httpx.HTTPTransport(verify=trust, local_address=address)
            return httpx.Client(base_url=url, transport=transport, timeout=60)

        with server.serving():
            cast = Cast("stress", Remote(server.token, client=visitor("127.0.0.2")))
            browser, link = visitor("127.0.0.3"), cast.invites["player"]["url"]
            form = {
                "name": "Zoë",
                "csrfmiddlewaretoken": browser.get(link).cookies["bulkhead_csrf"],
            }
            joined = browser.post(link, data=form, headers={"Origin": url})
            assert (joined.status_code, "Secure" in joined.headers["Set-Cookie"]) == (302, True)

            cookie = {"Cookie": f"bulkhead_session={joined.cookies['bulkhead_session']}"}
            address = f"{url.replace('http', 'ws')}/ws/campaigns/{cast.id}/?format=json"
            with connect(
                address, ssl=trust, origin=url, additional_headers=cookie, proxy=None
            ) as live:
                live.recv(30)
                cast.gm.does("say", text="Through the proxy")
                assert json.loads(live.recv(30))["entry"]["type"] == "say"

            picture = encoded(Image.effect_noise((1500, 1500), 90))
            route = f"maps/{cast.gm.id('map', 'Main deck')}/picture/"
            assert cast.gm.uploads(route, picture).status_code == 201

            guess, guesser = {"invite": "wrong", "name": "Eve"}, visitor("127.0.0.4")
            lies = ({"X-Forwarded-For": f"192.0.2.{number}"} for number in range(100))
            tries = (guesser.post("/api/v1/join/", json=guess, headers=lie) for lie in lies)
            assert any(each.status_code == 429 for each in tries)
            assert browser.post("/api/v1/join/", json=guess).status_code == 404
