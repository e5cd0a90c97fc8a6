"""What a widget says of an error. A notebook shows nothing of one that is raised in a widget's callback."""

from t2s_lab.errors import LabError

LONGEST = 300  # characters: a message may quote the whole of a long text


def error_message(error: Exception) -> str:
    cause = str(error) if isinstance(error, LabError) else f"{type(error).__name__}: {error}"
    if len(cause) > LONGEST:
        cause = f"{cause[: LONGEST // 2]} … {cause[-LONGEST // 2 :]}"
    return cause[:1].upper() + cause[1:]
