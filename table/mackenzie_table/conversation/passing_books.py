"""What a view sends to pass the card book on, or to take one in. The session carries both out."""

from dataclasses import dataclass

from mackenzie_table.conversation.replies import ForCamera


@dataclass(frozen=True)
class ExportBook(ForCamera):
    """It is answered by a note whose fact `content` holds the file."""


@dataclass(frozen=True)
class ImportBook(ForCamera):
    file_name: str
    content: bytes
