from textual.widgets import Input

from mackenzie_table.files import certificates, settings
from mackenzie_vision.sources.devices import WebcamInfo
from tests.tui.pilot import playing
from tests.vision.web_camera import WebCamera, self_signed, stream


async def test_an_address_stays_without_its_password_and_its_certificate_can_be_trusted(tmp_path, monkeypatch):
    monkeypatch.setattr(
        "mackenzie_table.running.listing.list_cameras", lambda: [WebcamInfo(0, "Lid"), WebcamInfo(1, "USB")]
    )
    tls, fingerprint = self_signed(tmp_path)
    with WebCamera({"/video": stream()}, tls) as camera:
        async with playing() as player:
            await player.press("d")
            await player.sees("IP camera app", "USB")
            line = player.app.screen.query_one(Input)
            line.focus().value = f"htps://me:hunter2@{camera.host}/video"
            await player.press("enter")
            await player.sees("should begin with", f"Address htps://me:***@{camera.host}/video")
            assert "hunter2" not in player.screen
            line.value = line.value.replace("htps", "https")
            await player.press("enter")
            await player.sees("self-signed", "F9 Trust this certificate", fingerprint)
            assert (camera.asked, certificates.load()) == ([], [])
            await player.press("f9")
            await player.sees("showing FOOTPRINTS")
    assert certificates.load() == [(camera.host, fingerprint)]
    assert settings.load().camera == f"https://me:hunter2@{camera.host}/video"


async def test_a_slip_is_not_saved_as_a_camera_and_one_that_is_plugged_in_shows_up(monkeypatch):
    plugged = []
    monkeypatch.setattr("mackenzie_tui.screens.camera._LIST_EVERY", 0.1)
    monkeypatch.setattr("mackenzie_table.running.listing.list_cameras", lambda: plugged)
    async with playing() as player:
        await player.press("d")
        await player.sees("IP camera app")
        await player.types("192.168.1")
        await player.sees("not connected", "Address 192.168.1")
        assert settings.load().camera is None
        plugged.append(WebcamInfo(0, "USB Cam"))
        await player.sees("USB Cam")
