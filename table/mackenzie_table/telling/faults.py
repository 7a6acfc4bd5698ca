"""What is wrong with a camera, and what mends it."""

import re
import sys

from mackenzie_table.telling.language import N_, _

_FAULTS = {
    "missing": N_("The camera {camera} is not connected. Plug it in."),
    "busy": N_("The camera {camera} is busy. Close other programs that use it."),
    "forbidden": N_("Access to the camera {camera} is forbidden. Join the group video, and log in again."),
    "unreachable": N_("The camera {camera} does not answer. Check its cable."),
    "lost": N_("The camera {camera} is lost. Check its cable."),
    "frozen": N_("The picture of the camera {camera} is frozen. Plug it in again."),
    "black": N_("The picture of the camera {camera} is black. Uncover it, or turn on a lamp."),
    "starting": N_("The camera {camera} is slow to start. Wait for its first picture."),
    "no picture": N_("The camera {camera} gives no picture. Close other programs that use it, or plug it in again."),
    "unknown host": N_(
        "The name of the camera {camera} is not known in this network. Check it, or use its numeric address."
    ),
    "refused": N_(
        "The camera {camera} refuses the connection. "
        "Start the stream in its app, and check the port: the number after the colon."
    ),
    "wrong protocol": N_(
        "The camera {camera} answers, but not as its address says. "
        "Check the port, and whether it takes HTTP, HTTPS or RTSP."
    ),
    "untrusted": N_(
        "The camera {camera} has a self-signed or unknown certificate. "
        "If the camera is yours, trust that one on the camera screen, or with `mackenzie trust {address}`."
    ),
    "no stream": N_(
        "The camera {camera} answers, but has no video stream at that address. "
        "Add the path that its app gives, such as /video."
    ),
    "no key frame": N_(
        "The camera {camera} answers. Wait for its first whole picture, a key frame: that can take ten seconds."
    ),
    "broken": N_(
        "The pictures of the camera {camera} arrive broken. Choose a smaller size or another format in its app."
    ),
}
_OF_STREAMS = {
    "busy": N_(
        "The camera {camera} is busy with another viewer. "
        "Close its page in your browser, and other programs that show it."
    ),
    "forbidden": N_(
        "Access to the camera {camera} is forbidden. "
        "Check the user and password, which stand before an @ in its address."
    ),
    "unreachable": N_(
        "The camera {camera} does not answer. Check its address, and that it is awake and in the same network."
    ),
    "lost": N_("The camera {camera} is lost: its stream has dropped or hangs. Check its app and the network."),
    "no picture": N_("The camera {camera} answers, but gives no picture. Restart its app, or choose MJPEG there."),
}
_ON_WINDOWS = {
    "busy": N_(
        "The camera {camera} is busy or blocked. "
        "Close other programs that use it, and allow desktop apps in the privacy settings for the camera."
    ),
}
_ON_MACOS = {
    "forbidden": N_(
        "Access to the camera {camera} is forbidden. "
        "Allow your terminal under Privacy & Security, Camera, in the System Settings, and restart it."
    ),
}
_PHONE_FAULTS = {
    "no page": N_("No phone is the camera yet. Open the game's page on it."),
    "page hidden": N_("The phone's screen is locked, or shows something else. Bring the page back."),
    "page turned": N_("The phone was turned. Let it lie still."),
    "page reloading": N_("The phone's page is closed, or is loading again."),
    "page silent": N_("The phone does not answer. Check that it is on, and in the same network."),
    "page black": N_("The phone's picture is black. Let its lens look over the edge of the boxes, or turn on a lamp."),
    "page slow": N_("The Wi-Fi is too weak for the phone's pictures. Move nearer to the router."),
    "page interrupted": N_("A call or another app has taken the phone's camera. I go on when it is free."),
    "page forbidden": N_(
        "The phone's browser may not use the camera. Allow it in the site's settings. "
        "If nothing happens then, load the page again."
    ),
    "page without camera": N_("The phone's browser gets no camera. Close other apps that use it."),
}


def fault(problem: str, camera: str, named: bool = True) -> str:
    """A camera's fault in words, with advice that fits its kind."""
    server = re.match(r"(\w+://)(?:.*@)?([^/?#]*)", camera)
    special = _OF_STREAMS if server else {"win32": _ON_WINDOWS, "darwin": _ON_MACOS}.get(sys.platform, {})
    text = (_FAULTS | _PHONE_FAULTS | special)[problem]
    if not named:
        return " ".join(_(text, camera="", address="").split())
    return _(text, camera=camera, address=server[1] + server[2] if server else camera)
