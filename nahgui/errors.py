"""A user's mistake and a bug are different things: only the first is a `UserError`."""


class UserError(Exception):
    """Something the user can put right. The message names the cause, in their language."""


class NotSaved(UserError):
    """The disk failed us. The user must not miss this one."""


class DamagedProject(NotSaved):
    """The database cannot be read, and a backup should be offered."""


class Cancelled(Exception):
    """The user stopped a long computation."""
