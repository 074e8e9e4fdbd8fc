#!/usr/bin/env python
"""Django's own command line. To run the server, use `bulkhead` or `make run`."""

import os
import sys

from django.core.management import execute_from_command_line

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tabletop.settings")
    execute_from_command_line(sys.argv)
