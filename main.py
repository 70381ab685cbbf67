import machine


def mount_flash() -> None:
    """Mount the same files with larger reads, which shortens every import and save."""
    try:
        import vfs
        from flashbdev import bdev

        # A bit a block, or a flash full of speech is searched many times for a free one.
        blocks = bdev.ioctl(4, 0)  # Request 4 asks for their count.
        files = vfs.VfsLfs2(  # type: ignore[abstract]
            bdev, readsize=128, progsize=128, lookahead=(blocks + 63) // 64 * 8, mtime=False
        )
    except (ImportError, OSError):
        return  # It is another kind of flash.
    vfs.umount("/")
    vfs.mount(files, "/")


try:
    machine.freq(240_000_000)  # The app slows down once its first screen is out.
    mount_flash()
    from firmware.app import App

    app = App()
except BaseException as error:
    if isinstance(error, Exception) and machine.reset_cause() == machine.SOFT_RESET:
        machine.reset()  # The program before this one could start, so try from the beginning.
    # A box that cannot start must not drain its cells. Let go of the latch that boot.py set.
    machine.Pin(2, machine.Pin.IN)
    raise

if __name__ == "__main__":  # Whoever imports this file calls app.tick() themselves.
    app.run()
