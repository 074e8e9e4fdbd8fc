"""What the server writes to standard error. A secret never reaches it, even inside a traceback."""

import logging
import re

SECRETS = re.compile(
    r"\b[a-km-np-z2-9]{26}\b"  # A token, an invitation or a return link.
    r"|(?<=/[Tt][Vv]/)\S+"  # A display link.
    r"|(?<=://)[^/@\s]*:[^/\s]*(?=@)"  # The password in an address.
    r"|(?<=/api/webhooks/)\S+"
)
CONTROLS = re.compile(r"[\x00-\x1f\x7f]")


class RedactingFormatter(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        """Keep a message on one line, so that a user's text cannot forge a log line."""
        return CONTROLS.sub(" ", super().formatMessage(record))

    def format(self, record: logging.LogRecord) -> str:
        return SECRETS.sub("[secret]", super().format(record))
