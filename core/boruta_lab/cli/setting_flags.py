"""A command-line flag for each setting."""

from argparse import SUPPRESS, ArgumentParser, BooleanOptionalAction, Namespace

from boruta_lab.selection.settings import SETTINGS, Settings, make_settings
from boruta_lab.setting import Given, OneOf, flag


def add_setting_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("selection").add_argument
    for name, entry in SETTINGS.items():
        flags, default = (flag(name), *entry.aliases), SUPPRESS
        about = f"{entry.description} Default: {entry.default}."
        if not entry.is_switch:
            about = f"({entry.range}) {about}"
            add(*flags, type=entry.parsed, default=default, metavar="X", help=about)
            continue
        add(*flags, action=BooleanOptionalAction, default=default, help=about)
        for option in entry.range.titles if isinstance(entry.range, OneOf) else ():
            if isinstance(option, str):
                add(
                    flag(f"{name}_{option}"),
                    dest=name,
                    action="store_const",
                    const=option,
                    default=default,
                )


def settings_from_flags(options: Namespace, otherwise: Given | None = None) -> Settings:
    given = {name: value for name, value in vars(options).items() if name in SETTINGS}
    return make_settings(**{**(otherwise or {}), **given})
