"""`oopsbox backup`: copies whatever `flash` could not bring back."""

import argparse
from pathlib import Path

from host_tools.device import archive, copying
from host_tools.device.boxes import Visit, visit_each
from host_tools.device.connection import connect
from host_tools.device.contents import Contents
from host_tools.device.ports import add_port_arguments, find_ports


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        help="a new folder (default: oopsbox-backup-NAME-DATE-TIME); "
        "with --all, each box gets a folder inside it, beside any earlier ones",
    )
    add_port_arguments(parser)


def run(args: argparse.Namespace) -> None:
    # A folder of backups takes more: the box that failed, or the next on the only cable.
    if args.folder and not (args.all and archive.backups_in(args.folder)):
        archive.check_unused(args.folder)
    ports = find_ports(args.port, args.all)
    is_one_box = len(ports) == 1 and not args.all

    def back_up(visit: Visit) -> str:
        with connect(visit.port) as board:
            box = Contents(board)
            visit.name = box.name
            backup = copying.take(box)
        folder = archive.fresh_name(backup.name, inside=args.folder or Path())
        if args.folder and is_one_box:
            folder = args.folder
        copying.keep(backup, folder)
        return str(folder)

    visit_each(ports, back_up)
