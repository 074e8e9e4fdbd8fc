#!/usr/bin/env python
"""Django's own command line. To run the server, use `bulkhead` or `make run`."""

import os
import sys

from django.core.management import execute_from_command_line

from tabletop.data_folder import create_files_privately

if __name__ == "__main__":
    create_files_privately()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tabletop.settings")
    execute_from_command_line(sys.argv)
