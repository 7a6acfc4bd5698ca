"""The command that trusts one camera's own certificate."""

import click

from mackenzie_cli import options
from mackenzie_cli.output import emit
from mackenzie_table.files import certificates
from mackenzie_table.telling import faults
from mackenzie_table.telling.language import _
from mackenzie_vision.errors import SourceError
from mackenzie_vision.sources import Certificate, addresses
from mackenzie_vision.sources.fetching import final_address
from mackenzie_vision.sources.live import ConnectError


@click.command()
@click.argument("address")
def trust(address: str) -> None:
    """Trust the self-signed certificate that a camera's HTTPS address shows now."""
    options.load_settings()
    certificate = _untrusted_at(address.strip())
    if certificate is None:
        emit(_("{address} already has a certificate that is trusted.", address=addresses.shown(address)))
        return
    certificates.trust(certificate)
    facts = {"host": certificate.host, "fingerprint": certificate.sha256}
    emit(_("From now on, {host} is trusted while it shows this certificate: {fingerprint}", **facts))


def _untrusted_at(written: str) -> Certificate | None:
    """It may be that of the address to which this one redirects."""
    address, name = addresses.read_address(written), addresses.shown(written)
    try:
        final = final_address(address, certificates.is_trusted)
    except ConnectError as error:
        if error.certificate:
            return error.certificate
        raise SourceError(faults.fault(error.fault, name)) from None
    if final.scheme != "https":
        raise SourceError("{address} does not begin with https://, so it has no certificate", address=name)
    return None
