"""How to get to the phone's page: the code to scan, and what to expect."""

import sys

from mackenzie_table.telling.language import _

_HALVES = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}


def qr_code(url: str) -> list[str]:
    """Lines of half blocks with their margin, to be shown black on white. An address at home gives 19 of them."""
    import segno

    rows = [list(row) for row in segno.make_qr(url, error="L").matrix_iter(border=4)]
    rows.append([0] * len(rows[0]))
    pairs = zip(rows[::2], rows[1::2], strict=True)
    return ["".join(_HALVES[dots] for dots in zip(upper, lower, strict=True)) for upper, lower in pairs]


def invitation(url: str) -> str:
    return _("Open this on your phone: {url}", url=url)


def warning() -> str:
    return _(
        'The browser warns that the connection is "not private", since it does not know this computer. '
        "Tap Advanced or Show Details, and go on to the site. It may ask again after a week."
    )


def if_nothing_connects() -> str:
    firewall = {
        "win32": _("allow this program in Windows Firewall, for a private network"),
        "darwin": _("let this program accept incoming connections"),
    }.get(sys.platform, _("open this port in the firewall"))
    return _("Nothing connects? Put the phone in this computer's Wi-Fi, not a guest one, and {mend}.", mend=firewall)


def only_this_computer() -> str:
    return _("Only this computer can open that address. For a phone, join the home network first.")
