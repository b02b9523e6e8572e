"""Run a function in a child process, with progress and cancelling."""

from nahgui.jobs.child import Channel
from nahgui.jobs.job import Job

__all__ = ["Channel", "Job"]
