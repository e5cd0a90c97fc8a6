"""The errors and warnings that t2s-lab raises on purpose. Each message is one line that names the cause."""


class LabError(Exception):
    """Something that the user can fix. The command line prints it without a traceback."""


class InputError(LabError, ValueError):
    """A text, argument or file that cannot be used."""


class TrainingError(LabError, RuntimeError):
    """A run that cannot go on. Its last checkpoint is whole."""


class UnfamiliarTextWarning(UserWarning):
    """Some of the text, or all of it, asks for what the model cannot draw."""
