"""A stand-in for a chat service, on loopback."""

import json
import queue
import ssl
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        status, headers, body = self.server.script.pop(0) if self.server.script else (204, {}, "")
        self.server.posts.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


class Channel(HTTPServer):
    def __init__(self, certificate=None):
        super().__init__(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(*certificate)
            self.socket = context.wrap_socket(self.socket, server_side=True)
            self.origin = f"https://127.0.0.1:{self.server_port}"
        self.script = []
        self.posts = queue.Queue()

    def drain(self):
        return [self.posts.get() for _ in range(self.posts.qsize())]


@contextmanager
def open_channel(certificate=None):
    with Channel(certificate) as channel:
        threading.Thread(target=channel.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield channel
        finally:
            channel.shutdown()
