"""The spreadsheet programs: building and installing add-ins, and carrying values across.

The command line treats the packages `excel` and `calc` alike. Each has a `NAME`, its add-in's
`FILE_NAME`, and the functions `is_present`, `install` and `uninstall`, which need no library. Its
modules `packing` and `doctor` are imported only when they are wanted.
"""
