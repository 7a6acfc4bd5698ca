"""The table of commands. Each one's module is imported only when it is used, to keep the start quick."""

from importlib import import_module

import click

_MODULES = {
    "playing": ("play", "demo", "turn", "slips"),
    "history": ("levels", "history"),
    "reading": ("read", "watch", "cameras"),
    "teaching": ("calibrate", "relight", "evaluate", "areas", "profiles"),
    "cards": ("cards",),
    "hearing": ("hear", "voice"),
    "doctor": ("doctor",),
    "replaying": ("replay",),
    "trusting": ("trust",),
}
_HOMES = {command: module for module, commands in _MODULES.items() for command in commands}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_HOMES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return getattr(import_module(f"mackenzie_cli.{_HOMES[cmd_name]}"), cmd_name) if cmd_name in _HOMES else None

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        plays = not args or (args[0].startswith("-") and args[0] not in ("-h", "--help", "--version"))
        return super().parse_args(ctx, ["play", *args] if plays else args)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="mackenzie")
def mackenzie() -> None:
    """Play Discoveries alone against MacKenzie, whose dice a camera reads. With no command, it plays."""
