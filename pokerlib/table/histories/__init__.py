"""Hand histories: PHH, PokerStars text and JSON, read and written through the engine."""

from pokerlib.table.histories.reading import parse_hands, read_hands
from pokerlib.table.histories.record import HandRecord
from pokerlib.table.histories.writing import FORMATS, format_hand, write_hands

__all__ = ["FORMATS", "HandRecord", "format_hand", "parse_hands", "read_hands", "write_hands"]
