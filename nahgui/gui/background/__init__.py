"""Work away from the window's thread: `readings` in a thread, and `jobs` in child processes.

The user goes first. Both give way to an edit, and start again after it.
"""
