"""What is wrong with a camera, and what mends it."""

from mackenzie_table.telling.language import N_, _

_FAULTS = {
    "missing": N_("The camera {camera} is not connected. Plug it in."),
    "busy": N_(
        "The camera {camera} is busy or blocked. Close other programs that use it, and check the privacy settings."
    ),
    "forbidden": N_(
        "Access to the camera {camera} is forbidden. Check the system's camera permission, or the stream's password."
    ),
    "unreachable": N_("The camera {camera} does not answer. Check its cable or address."),
    "lost": N_("The camera {camera} is lost: it is unplugged, or its stream has dropped or hangs."),
    "frozen": N_("The picture of the camera {camera} is frozen. Plug it in again."),
    "black": N_("The picture of the camera {camera} is black. Uncover it, or turn on a lamp."),
}
_PHONE_FAULTS = {
    "no page": N_("No phone is the camera yet. Open the game's page on it."),
    "page hidden": N_("The phone's screen is locked, or shows something else. Bring the page back."),
    "page turned": N_("The phone was turned. Let it lie still."),
    "page reloading": N_("The phone's page is closed, or is loading again."),
    "page silent": N_("The phone does not answer. Check that it is on, and in the same network."),
    "page forbidden": N_("The phone's browser may not use the camera. Allow it in the site's settings."),
    "page without camera": N_("The phone's browser gets no camera. Close other apps that use it."),
}


def fault(problem: str, camera: str) -> str:
    return _((_FAULTS | _PHONE_FAULTS)[problem], camera=camera)
