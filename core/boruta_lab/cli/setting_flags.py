"""A command-line flag for each setting."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace

from boruta_lab.selection.settings import SETTINGS, Settings, make_settings
from boruta_lab.setting import OneOf, flag


def add_setting_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("selection").add_argument
    for name, entry in SETTINGS.items():
        flags, default = (flag(name), *entry.aliases), entry.default
        about = f"{entry.description} Default: {default}."
        if not entry.is_switch:
            about = f"({entry.range}) {about}"
            add(*flags, type=entry.parsed, default=default, metavar="X", help=about)
            continue
        add(*flags, action=BooleanOptionalAction, default=default, help=about)
        for option in entry.range.titles if isinstance(entry.range, OneOf) else ():
            if isinstance(option, str):
                add(flag(f"{name}_{option}"), dest=name, action="store_const", const=option)


def settings_from_flags(options: Namespace) -> Settings:
    return make_settings(**{name: getattr(options, name) for name in SETTINGS})
