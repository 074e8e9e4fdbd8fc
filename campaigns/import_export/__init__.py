"""Every file that people import or export."""
