"""The screen that each action opens. It is imported when the first is opened, to keep the start quick."""

from mackenzie_tui.screens.areas import AreasScreen
from mackenzie_tui.screens.base import PortScreen
from mackenzie_tui.screens.book import BookScreen
from mackenzie_tui.screens.camera import CameraScreen
from mackenzie_tui.screens.dice_entry import CorrectScreen, TypeRollScreen
from mackenzie_tui.screens.end import EndScreen
from mackenzie_tui.screens.help import HelpScreen
from mackenzie_tui.screens.history import HistoryScreen
from mackenzie_tui.screens.listening import ListeningScreen
from mackenzie_tui.screens.match import MatchScreen
from mackenzie_tui.screens.menu import MenuScreen
from mackenzie_tui.screens.profiles import ProfilesScreen
from mackenzie_tui.screens.qr_code import PhoneScreen
from mackenzie_tui.screens.settings import SettingsScreen
from mackenzie_tui.screens.setup import SetupScreen
from mackenzie_tui.screens.so_far import SoFarScreen
from mackenzie_tui.screens.wizard import WizardScreen

SCREENS: dict[str, type[PortScreen]] = {
    "give roll": TypeRollScreen,
    "correct": CorrectScreen,
    "match": MatchScreen,
    "so far": SoFarScreen,
    "end": EndScreen,
    "more": MenuScreen,
    "help": HelpScreen,
    "calibrate": WizardScreen,
    "profiles": ProfilesScreen,
    "book": BookScreen,
    "areas": AreasScreen,
    "results": HistoryScreen,
    "settings": SettingsScreen,
    "new game": SetupScreen,
    "camera": CameraScreen,
    "phone": PhoneScreen,
    "listening": ListeningScreen,
}
