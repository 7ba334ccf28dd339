"""The one rule for which pages of a long scan are read."""


def is_key_page(number: int, total: int, first: int = 3, last: int = 2) -> bool:
    """The first pages carry the header and subject, and the last ones the signature."""
    return number <= first or number > total - last
