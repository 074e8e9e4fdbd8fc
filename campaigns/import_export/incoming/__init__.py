"""An import into a campaign, from the files that were sent to its one entry.

`readers` picks each file's importer, `rehearsal` plays what that gives on a draft, and `batches`
does both for all the files. The result goes to `previews`, or to `importing` to be carried out.
"""
