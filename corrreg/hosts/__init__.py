"""The spreadsheet programs: building and installing add-ins, and carrying values across.

The command line treats the packages `excel` and `calc` alike. Each has a `NAME`, its add-in's
`FILE_NAME`, the functions `is_present`, `build`, `install` and `uninstall`, and a module `doctor`.
"""
